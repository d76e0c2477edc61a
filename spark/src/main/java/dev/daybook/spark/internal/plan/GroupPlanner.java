package dev.daybook.spark.internal.plan;

import dev.daybook.DataType;
import dev.daybook.spark.internal.pushdown.Period;
import dev.daybook.spark.internal.read.Slice;
import dev.daybook.storage.internal.encoding.Bounds;
import dev.daybook.storage.internal.engine.StoredTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;

/**
 * Decides whether tasks can finish the groups of an aggregation, so that Spark need not shuffle.
 */
final class GroupPlanner {
  /** A task that finishes groups must hold them all, where Spark could have spilled them. */
  private static final long MOST_GROUPS = 100_000;

  /** And it holds every value that it counts once. */
  private static final long MOST_DISTINCT_ROWS = 2 << 20;

  private final StoredTable commit;
  private final Slicer slicer;

  GroupPlanner(StoredTable commit, Slicer slicer) {
    this.commit = commit;
    this.slicer = slicer;
  }

  /** Returns slices that share no group and are none too large, if there are such. */
  Optional<List<Slice>> completeSlices(Aggregation aggregation, long wantedRows) {
    List<Expression> keys = List.of(aggregation.groupByExpressions());
    boolean distinct =
        Stream.of(aggregation.aggregateExpressions()).anyMatch(GroupPlanner::isDistinct);
    long wanted = distinct ? Math.min(wantedRows, MOST_DISTINCT_ROWS / 2) : wantedRows;
    Optional<Period> period = Period.fixedBy(keys, commit.schema());
    if ((period.isEmpty() && slicer.rows() > wanted) || mostGroups(keys) > MOST_GROUPS) {
      return Optional.empty();
    }
    return Optional.of(slicer.wholePeriods(period.orElse(Period.DAY), wanted))
        .filter(slices -> slices.stream().allMatch(slice -> slice.rows() <= 2 * wanted));
  }

  /** Returns whether the sum of a column of whole numbers is sure to fit a long. */
  boolean sumFitsLong(Expression value) {
    return bounds(value)
        .map(range -> Math.max(-(double) range.min(), (double) range.max()))
        .filter(greatest -> greatest * (double) slicer.rows() < 0x1p62)
        .isPresent();
  }

  private double mostGroups(List<Expression> keys) {
    double groups = 1;
    boolean dated = false;
    for (Expression key : keys) {
      if (Period.isOfDay(key, commit.schema())) {
        dated = true;
      } else {
        // One more for the null.
        groups *=
            bounds(key)
                .map(bounds -> (double) bounds.max() - (double) bounds.min() + 2)
                .orElse(Double.POSITIVE_INFINITY);
      }
    }
    return Math.min((double) slicer.rows(), groups * (dated ? slicer.days() + 1 : 1));
  }

  private record Range(long min, long max) {}

  /** Returns the range of a column of whole numbers or booleans, from the manifest. */
  private Optional<Range> bounds(Expression value) {
    if (!(value instanceof NamedReference reference)) {
      return Optional.empty();
    }
    int column = commit.schema().indexOf(reference.fieldNames()[0]);
    DataType type = commit.schema().columns().get(column).type();
    if (!type.equals(DataType.INT) && !type.equals(DataType.BOOLEAN)) {
      return Optional.empty();
    }
    List<Bounds> bounds =
        commit.manifest().state().segments().stream()
            .filter(segment -> !segment.isAllNull(column))
            .map(segment -> segment.columns().get(column).bounds())
            .toList();
    return Optional.of(
        new Range(
            bounds.stream().mapToLong(Bounds::min).min().orElse(0),
            bounds.stream().mapToLong(Bounds::max).max().orElse(0)));
  }

  private static boolean isDistinct(AggregateFunc aggregate) {
    return (aggregate instanceof Count count && count.isDistinct())
        || (aggregate instanceof Sum sum && sum.isDistinct());
  }
}
