package dev.daybook.query.internal.physical.plan;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Pick;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Fill;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.expression.window.WindowCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step of a physical plan: an algorithm, with every choice made that needs no row. */
public sealed interface Operator {
  List<Symbol> outputs();

  default List<Operator> inputs() {
    return List.of();
  }

  default List<DataType> types() {
    return Expression.types(outputs());
  }

  <R> R accept(Visitor<R> visitor);

  /** Has a method for each operator, so that one which cannot be run does not compile. */
  interface Visitor<R> {
    R scan(Scan scan);

    R values(Values values);

    R repeat(Repeat repeat);

    R spool(Spool spool);

    R spoolScan(SpoolScan scan);

    R filter(Filter filter);

    R project(Project project);

    R aggregate(Aggregate aggregate);

    R storedTotals(StoredTotals totals);

    R window(Window window);

    R sort(Sort sort);

    R topN(TopN top);

    R limit(Limit limit);

    R hashJoin(HashJoin join);

    R union(Union union);
  }

  /** An operator with one input. */
  sealed interface Unary extends Operator {
    Operator input();

    @Override
    default List<Symbol> outputs() {
      return input().outputs();
    }

    @Override
    default List<Operator> inputs() {
      return List.of(input());
    }
  }

  /**
   * Reads a table, filters its rows and computes their values.
   *
   * @param sharesDictionaries whether the rows will be kept, so that their texts had best have one
   *     dictionary
   * @param threshold what a {@link TopN} tells it of the rows that it can skip
   */
  record Scan(
      ScanShape shape,
      List<Symbol> outputs,
      boolean sharesDictionaries,
      @Nullable Threshold threshold,
      List<RuntimeFilter.Use> runtimeFilters)
      implements Operator {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.scan(this);
    }
  }

  /** Gives the rows that the statement lists. */
  record Values(List<Symbol> outputs, Batch rows) implements Operator {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.values(this);
    }
  }

  /**
   * Gives each row as often as its {@code count} says, with the copy's index and then the picks.
   */
  record Repeat(Operator input, Symbol count, List<Pick> picks, List<Symbol> outputs)
      implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.repeat(this);
    }
  }

  /** Keeps the rows of {@code stored}, for each {@link SpoolScan} in {@code body} with this id. */
  record Spool(Object id, Operator stored, Operator body) implements Operator {
    @Override
    public List<Symbol> outputs() {
      return body.outputs();
    }

    @Override
    public List<Operator> inputs() {
      return List.of(body, stored);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.spool(this);
    }
  }

  /** Reads some columns of a spool. */
  record SpoolScan(Object id, List<Symbol> outputs) implements Operator {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.spoolScan(this);
    }
  }

  /** Keeps the rows that meet all the conditions. */
  record Filter(Operator input, List<Expression> conditions) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.filter(this);
    }
  }

  /** Computes a value for each output. */
  record Project(Operator input, List<Symbol> outputs, List<Expression> values) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.project(this);
    }
  }

  /** Groups in an array while the keys lie in narrow ranges, and otherwise in a hash table. */
  record Aggregate(
      Operator input,
      List<Symbol> keys,
      List<AggregateCall> calls,
      @Nullable Fill fill,
      List<Symbol> outputs)
      implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.aggregate(this);
    }
  }

  /** Aggregates a scan from its stored totals, and from its rows only where those do not reach. */
  record StoredTotals(Aggregate aggregate, Scan input, TotalsRequest request) implements Unary {
    @Override
    public List<Symbol> outputs() {
      return aggregate.outputs();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.storedTotals(this);
    }
  }

  /** Sorts each partition, and adds a column for each call. */
  record Window(
      Operator input,
      List<Symbol> partition,
      List<Ordering> order,
      List<WindowCall> calls,
      WindowCall.@Nullable Leaders wanted,
      List<Symbol> outputs)
      implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.window(this);
    }
  }

  /** Sorts all rows. */
  record Sort(Operator input, List<Ordering> order) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sort(this);
    }
  }

  /** Keeps only the first rows of an order, and publishes how good a row must be to join them. */
  record TopN(Operator input, List<Ordering> order, int count, @Nullable Threshold threshold)
      implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.topN(this);
    }
  }

  /** Gives at most {@code count} rows, after the first {@code offset}. */
  record Limit(Operator input, long offset, long count) implements Unary {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.limit(this);
    }
  }

  /**
   * Holds the build side in memory, and streams the probe side past it.
   *
   * @param lookups the ways to find a probe row's matches, no two of which find the same pair
   * @param published what it tells the scans of its probe side before they start
   */
  record HashJoin(
      Operator probe,
      Operator build,
      JoinResult result,
      List<JoinLookup> lookups,
      List<RuntimeFilter> published,
      List<Symbol> outputs)
      implements Operator {
    @Override
    public List<Operator> inputs() {
      return List.of(probe, build);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.hashJoin(this);
    }
  }

  /** Gives the rows of each input in turn. */
  record Union(List<Operator> inputs) implements Operator {
    @Override
    public List<Symbol> outputs() {
      return inputs.get(0).outputs();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.union(this);
    }
  }
}
