package dev.daybook.spark.internal.pushdown;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/**
 * What a scan computes, in Spark's own expressions, which travel to the executors as they are.
 *
 * @param values the columns, or the keys of the groups
 * @param limit the most rows of one task, or {@link #NO_LIMIT}
 */
public record Pushed(
    List<Predicate> filters,
    Grouping grouping,
    List<Expression> values,
    List<AggregateFunc> aggregates,
    List<SortOrder> order,
    int limit)
    implements Serializable {
  public static final int NO_LIMIT = -1;

  public static final Pushed NOTHING =
      new Pushed(List.of(), Grouping.NONE, List.of(), List.of(), List.of(), NO_LIMIT);

  /** How far the scan groups its rows. */
  public enum Grouping {
    NONE,
    /** A group may come in several rows, which Spark combines. */
    PARTIAL,
    /** Each group comes once. */
    COMPLETE
  }

  public Pushed withFilters(List<Predicate> chosen) {
    return new Pushed(List.copyOf(chosen), grouping, values, aggregates, order, limit);
  }

  public Pushed withOutput(Grouping how, List<Expression> chosen, List<AggregateFunc> computed) {
    return new Pushed(filters, how, List.copyOf(chosen), List.copyOf(computed), order, limit);
  }

  public Pushed withTop(List<SortOrder> keys, int rows) {
    return new Pushed(filters, grouping, values, aggregates, List.copyOf(keys), rows);
  }

  /** Returns the line that Spark's plan shows, in the words that its own sources use. */
  public String describe() {
    StringBuilder line = new StringBuilder("PushedFilters: " + filters);
    if (grouping != Grouping.NONE) {
      line.append(", PushedAggregates: ").append(aggregates);
      line.append(", PushedGroupBy: ").append(values);
      line.append(grouping == Grouping.COMPLETE ? " (complete)" : " (partial)");
    }
    if (limit != NO_LIMIT) {
      line.append(order.isEmpty() ? ", PushedLimit:" : ", PushedTopN: ORDER BY " + order);
      line.append(" LIMIT ").append(limit);
    }
    return line.toString();
  }
}
