package dev.daybook.query.internal.bind.plan;

import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Pick;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Fill;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.expression.window.WindowCall;
import dev.daybook.storage.contract.TableSnapshot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A step of a logical plan: which rows, not how. Its expressions read the outputs of its inputs.
 */
public sealed interface Plan {
  List<Symbol> outputs();

  default List<Plan> inputs() {
    return List.of();
  }

  /** Returns the same step with each input rewritten. */
  default Plan mapInputs(UnaryOperator<Plan> rewrite) {
    return this;
  }

  <R> R accept(Visitor<R> visitor);

  /** Has a method for each kind of step, so that a stage which overlooks one does not compile. */
  interface Visitor<R> {
    R scan(Scan scan);

    R values(Values values);

    R repeat(Repeat repeat);

    R spool(Spool spool);

    R spoolScan(SpoolScan scan);

    R filter(Filter filter);

    R project(Project project);

    R aggregate(Aggregate aggregate);

    R window(Window window);

    R sort(Sort sort);

    R limit(Limit limit);

    R join(Join join);

    R union(Union union);
  }

  /** A step with one input. */
  sealed interface Unary extends Plan {
    Plan input();

    Plan withInput(Plan input);

    @Override
    default List<Symbol> outputs() {
      return input().outputs();
    }

    @Override
    default List<Plan> inputs() {
      return List.of(input());
    }

    @Override
    default Plan mapInputs(UnaryOperator<Plan> rewrite) {
      return withInput(rewrite.apply(input()));
    }
  }

  /**
   * The rows of a table.
   *
   * @param columns a symbol for each column of the table. One more stands for the row's id, which
   *     is its segment's place in the table above its own 32-bit place in the segment.
   */
  record Scan(TableSnapshot table, List<Symbol> columns, List<Symbol> outputs) implements Plan {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.scan(this);
    }
  }

  /** Rows that the statement lists. */
  record Values(List<Symbol> outputs, Batch rows) implements Plan {
    /** What a SELECT without FROM reads. */
    public static final Values ONE_ROW = new Values(List.of(), new Batch(1));

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.values(this);
    }
  }

  /**
   * Each row as many times as its {@code count} says, with an {@code index} that counts from 0. The
   * picks come last, in place of the columns that they choose from.
   */
  record Repeat(Plan input, Symbol count, Symbol index, List<Pick> picks) implements Unary {
    public Repeat(Plan input, Symbol count, Symbol index) {
      this(input, count, index, List.of());
    }

    @Override
    public List<Symbol> outputs() {
      List<Symbol> outputs = new ArrayList<>(input.outputs());
      for (Pick pick : picks) {
        outputs.removeAll(Expression.symbols(pick.choices(), List.of()));
      }
      outputs.add(index);
      picks.forEach(pick -> outputs.add(pick.output()));
      return outputs;
    }

    @Override
    public Plan withInput(Plan input) {
      return new Repeat(input, count, index, picks);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.repeat(this);
    }
  }

  /**
   * The rows of {@code body}, in which each {@link SpoolScan} with this id gives those of {@code
   * stored}.
   */
  record Spool(Object id, Plan stored, Plan body) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return body.outputs();
    }

    @Override
    public List<Plan> inputs() {
      return List.of(stored, body);
    }

    @Override
    public Plan mapInputs(UnaryOperator<Plan> rewrite) {
      return new Spool(id, rewrite.apply(stored), rewrite.apply(body));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.spool(this);
    }
  }

  /** Some columns of the rows that a {@link Spool} computes once and keeps. */
  record SpoolScan(Object id, List<Symbol> outputs) implements Plan {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.spoolScan(this);
    }
  }

  /** The rows that meet all the conditions. Each condition guards those after it. */
  record Filter(Plan input, List<Expression> conditions) implements Unary {
    public static Plan of(Plan input, List<Expression> conditions) {
      return conditions.isEmpty() ? input : new Filter(input, conditions);
    }

    @Override
    public Plan withInput(Plan input) {
      return new Filter(input, conditions);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.filter(this);
    }
  }

  /** A value for each output. An output may be a symbol of the input, passed on. */
  record Project(Plan input, List<Symbol> outputs, List<Expression> values) implements Unary {
    /** Past this many nodes, putting one expression into another would multiply work. */
    private static final int LARGEST_INLINED = 200;

    /** Returns a plan with just these outputs of another, in this order. */
    public static Plan only(Plan input, List<Symbol> outputs) {
      return outputs.equals(input.outputs())
          ? input
          : new Project(input, outputs, List.copyOf(outputs));
    }

    public static Project of(Plan input, Map<Symbol, ? extends Expression> definitions) {
      return new Project(
          input, List.copyOf(definitions.keySet()), List.copyOf(definitions.values()));
    }

    /** Returns a plan with the outputs of another, and after them some more. */
    public static Project adding(Plan input, Map<Symbol, ? extends Expression> more) {
      Map<Symbol, Expression> definitions = new LinkedHashMap<>();
      input.outputs().forEach(output -> definitions.put(output, output));
      definitions.putAll(more);
      return of(input, definitions);
    }

    /** Returns this step with the projections right below it merged in. */
    public Project merged() {
      List<Expression> inlined = input instanceof Project lower ? lower.inline(values) : null;
      return inlined == null
          ? this
          : new Project(((Project) input).input, outputs, inlined).merged();
    }

    /**
     * Puts the values in place of the outputs, or returns null if an expression grows too large.
     */
    public @Nullable List<Expression> inline(List<Expression> expressions) {
      List<Expression> inlined = Expression.substitute(expressions, definitions());
      Set<Expression> passedOn = new HashSet<>();
      for (int i = 0; i < inlined.size(); i++) {
        Expression before = expressions.get(i);
        Expression after = inlined.get(i);
        boolean grows =
            after.size() > Math.max(LARGEST_INLINED, before.size())
                || after.depth() > Math.max(LARGEST_INLINED, before.depth());
        if (grows && !(before instanceof Symbol && passedOn.add(before))) {
          return null;
        }
      }
      return inlined;
    }

    public Map<Symbol, Expression> definitions() {
      Map<Symbol, Expression> definitions = new LinkedHashMap<>();
      for (int i = 0; i < outputs.size(); i++) {
        definitions.put(outputs.get(i), values.get(i));
      }
      return definitions;
    }

    @Override
    public Plan withInput(Plan input) {
      return new Project(input, outputs, values);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.project(this);
    }
  }

  /** A row for each group, or just one if there are no keys. The keys come first. */
  record Aggregate(Plan input, List<Symbol> keys, List<AggregateCall> calls, @Nullable Fill fill)
      implements Unary {
    @Override
    public List<Symbol> outputs() {
      List<Symbol> outputs = new ArrayList<>(keys);
      for (AggregateCall call : calls) {
        outputs.add(call.output());
      }
      return outputs;
    }

    @Override
    public Plan withInput(Plan input) {
      return new Aggregate(input, keys, calls, fill);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.aggregate(this);
    }
  }

  /**
   * The input with a further column for each call. All share one partition and order. Only the
   * {@code wanted} rows need be given, or with null, all.
   */
  record Window(
      Plan input,
      List<Symbol> partition,
      List<Ordering> order,
      List<WindowCall> calls,
      WindowCall.@Nullable Leaders wanted)
      implements Unary {
    @Override
    public List<Symbol> outputs() {
      List<Symbol> outputs = new ArrayList<>(input.outputs());
      for (WindowCall call : calls) {
        outputs.add(call.output());
      }
      return outputs;
    }

    @Override
    public Plan withInput(Plan input) {
      return new Window(input, partition, order, calls, wanted);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.window(this);
    }
  }

  /** The rows in order. Only the first {@code wanted} need be given. */
  record Sort(Plan input, List<Ordering> order, long wanted) implements Unary {
    @Override
    public Plan withInput(Plan input) {
      return new Sort(input, order, wanted);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sort(this);
    }
  }

  /** At most {@code count} rows, after the first {@code offset}. */
  record Limit(Plan input, long offset, long count) implements Unary {
    @Override
    public Plan withInput(Plan input) {
      return new Limit(input, offset, count);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.limit(this);
    }
  }

  /**
   * What a {@link JoinKind} makes of the pairs of rows that meet all the conditions.
   *
   * @param mark the column that a MARK join adds
   */
  record Join(
      JoinKind kind,
      Plan left,
      Plan right,
      List<Expression> conditions,
      @Nullable Symbol mark,
      List<Symbol> outputs)
      implements Plan {
    /** Returns a join with every column that it can give. */
    public static Join of(
        JoinKind kind, Plan left, Plan right, List<Expression> conditions, @Nullable Symbol mark) {
      List<Symbol> outputs = new ArrayList<>(left.outputs());
      outputs.addAll(
          kind.givesPairs() ? right.outputs() : mark == null ? List.of() : List.of(mark));
      return new Join(kind, left, right, conditions, mark, outputs);
    }

    public static Join of(JoinKind kind, Plan left, Plan right, List<Expression> conditions) {
      return of(kind, left, right, conditions, null);
    }

    @Override
    public List<Plan> inputs() {
      return List.of(left, right);
    }

    @Override
    public Plan mapInputs(UnaryOperator<Plan> rewrite) {
      return new Join(kind, rewrite.apply(left), rewrite.apply(right), conditions, mark, outputs);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.join(this);
    }
  }

  /** The rows of each input in turn. All have the same outputs. */
  record Union(List<Plan> inputs) implements Plan {
    @Override
    public List<Symbol> outputs() {
      return inputs.get(0).outputs();
    }

    @Override
    public Plan mapInputs(UnaryOperator<Plan> rewrite) {
      return new Union(inputs.stream().map(rewrite).toList());
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.union(this);
    }
  }
}
