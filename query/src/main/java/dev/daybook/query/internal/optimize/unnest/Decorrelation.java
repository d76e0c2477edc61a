package dev.daybook.query.internal.optimize.unnest;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.query.internal.bind.plan.JoinCondition;
import dev.daybook.query.internal.bind.plan.JoinKind;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.plan.Subquery;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Logical;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.expression.function.Conditions;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.expression.window.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the plan of one subquery to give its rows for all outer rows at once. Each reference to
 * the outer query becomes a column that says for which values a row was computed. It is taken from
 * an equality where there is one, and otherwise from the domain: the outer rows' distinct values.
 */
final class Decorrelation {
  private final Map<Symbol, Expression> arguments;
  private final List<Symbol> references;
  private final Plan outer;

  /** The outer rows, once the domain has needed them too. */
  private Plan.@Nullable SpoolScan spooled;

  Decorrelation(Subquery subquery, Plan outer) {
    arguments = subquery.arguments();
    references = subquery.references();
    this.outer = outer;
  }

  Map<Symbol, Expression> arguments() {
    return arguments;
  }

  boolean isCorrelated(Expression expression) {
    return !Collections.disjoint(references, expression.symbols());
  }

  boolean isCorrelated(Plan plan) {
    List<Expression> read =
        plan instanceof Plan.Filter filter
            ? filter.conditions()
            : plan instanceof Plan.Project project
                ? project.values()
                : plan instanceof Plan.Join join ? join.conditions() : List.of();
    return read.stream().anyMatch(this::isCorrelated)
        || plan.inputs().stream().anyMatch(this::isCorrelated);
  }

  /** Returns the rows of a plan, with a further column for each reference. */
  Plan rows(Plan plan) {
    if (!isCorrelated(plan)) {
      return Plan.Join.of(JoinKind.INNER, plan, domain(), List.of());
    } else if (plan instanceof Plan.Filter filter) {
      return filter(filter);
    } else if (plan instanceof Plan.Project project) {
      Map<Symbol, Expression> definitions = project.definitions();
      references.forEach(reference -> definitions.put(reference, reference));
      return Plan.Project.of(rows(project.input()), definitions);
    } else if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate.keys().isEmpty() ? total(aggregate) : groups(aggregate);
    } else if (plan instanceof Plan.Window window) {
      return new Plan.Window(
          rows(window.input()),
          withReferences(window.partition()),
          window.order(),
          window.calls(),
          null);
    } else if (plan instanceof Plan.Sort sort) {
      return rows(sort.input());
    } else if (plan instanceof Plan.Limit limit) {
      return limit(limit);
    } else if (plan instanceof Plan.Join join) {
      return join(join);
    }
    return plan.mapInputs(input -> Plan.Project.only(rows(input), withReferences(input.outputs())));
  }

  /** Like {@link #rows}, but with no group for outer values that have no row. */
  Plan groups(Plan.Aggregate aggregate) {
    if (aggregate.fill() != null) {
      throw new DaybookException(
          DaybookException.Kind.UNSUPPORTED, "WITH FILL is not supported in a correlated subquery");
    }
    return new Plan.Aggregate(
        rows(aggregate.input()), withReferences(aggregate.keys()), aggregate.calls(), null);
  }

  /** Returns the conditions that pair each outer row with the rows that were computed for it. */
  List<Expression> sameArguments() {
    return references.stream()
        .map(
            reference ->
                Functions.call(
                    spooled == null ? Call.EQUAL : Call.NOT_DISTINCT,
                    requireNonNull(arguments.get(reference)),
                    reference))
        .toList();
  }

  /** Returns what to join the subquery's rows to. Call it once they are all rewritten. */
  Plan outerRows() {
    return spooled == null ? outer : spooled;
  }

  /** Completes a plan that reads {@link #outerRows}. */
  Plan finish(Plan joined) {
    return spooled == null ? joined : new Plan.Spool(spooled.id(), outer, joined);
  }

  /** Returns an aggregate's result where a join has found its group, and else that of no rows. */
  static Expression orOfNoRows(AggregateCall call, Symbol joined) {
    return call.aggregation().kind() == Aggregation.Kind.COUNT
        ? Functions.call("coalesce", joined, Constant.of(0))
        : joined;
  }

  /** Gives each output a new symbol, which it notes, since the sides of a join may share none. */
  static Plan renamed(Plan plan, Map<Symbol, Symbol> renamed) {
    List<Symbol> outputs =
        plan.outputs().stream().map(output -> renamed.computeIfAbsent(output, Symbol::of)).toList();
    return new Plan.Project(plan, outputs, List.copyOf(plan.outputs()));
  }

  private Plan domain() {
    if (spooled == null) {
      spooled = new Plan.SpoolScan(new Object(), outer.outputs());
    }
    return new Plan.Aggregate(Plan.Project.of(spooled, arguments), references, List.of(), null);
  }

  private Plan filter(Plan.Filter filter) {
    Set<Symbol> own = new HashSet<>(filter.input().outputs());
    Map<Symbol, Expression> defined = new LinkedHashMap<>();
    List<Expression> conditions = new ArrayList<>();
    for (Expression condition : Logical.conjuncts(filter.conditions())) {
      JoinCondition compared = JoinCondition.of(condition, new HashSet<>(references), own);
      if (compared != null
          && compared.isEquality()
          && !compared.nullsMatch()
          && compared.left() instanceof Symbol reference
          && compared.right() instanceof Symbol column
          && defined.putIfAbsent(reference, column) == null) {
        conditions.add(Conditions.not(Conditions.isNull(column)));
      } else {
        conditions.add(condition);
      }
    }
    return defined.size() == references.size() && !isCorrelated(filter.input())
        ? new Plan.Filter(Plan.Project.adding(filter.input(), defined), conditions)
        : filter.withInput(rows(filter.input()));
  }

  /** An aggregate with no keys gives a row even for outer values that have none. */
  private Plan total(Plan.Aggregate aggregate) {
    Map<Symbol, Symbol> renamed = new HashMap<>();
    Plan groups = renamed(groups(aggregate), renamed);
    Map<Symbol, Expression> outputs = new LinkedHashMap<>();
    aggregate
        .calls()
        .forEach(
            call ->
                outputs.put(
                    call.output(), orOfNoRows(call, requireNonNull(renamed.get(call.output())))));
    references.forEach(reference -> outputs.put(reference, reference));
    return Plan.Project.of(
        Plan.Join.of(JoinKind.LEFT, domain(), groups, sameReferences(renamed)), outputs);
  }

  private Plan limit(Plan.Limit limit) {
    if (limit.input() instanceof Plan.Project project) {
      // A sort may lie below it.
      return rows(project.withInput(limit.withInput(project.input())));
    }
    Symbol number = new Symbol("row_number()", DataType.INT);
    List<Ordering> order = limit.input() instanceof Plan.Sort sort ? sort.order() : List.of();
    long last = limit.offset() + Math.min(limit.count(), Long.MAX_VALUE - limit.offset());
    return new Plan.Filter(
        new Plan.Window(
            rows(limit.input()),
            references,
            order,
            List.of(new WindowCall.Ranking(number, WindowCall.Rank.ROW_NUMBER, 1)),
            null),
        List.of(
            Functions.call("<=", number, Constant.of(last)),
            Functions.call(">", number, Constant.of(limit.offset()))));
  }

  private Plan join(Plan.Join join) {
    JoinKind kind = join.kind();
    if (kind != JoinKind.FULL && !isCorrelated(join.right())) {
      return Plan.Join.of(kind, rows(join.left()), join.right(), join.conditions());
    } else if (kind == JoinKind.INNER && !isCorrelated(join.left())) {
      return Plan.Join.of(kind, join.left(), rows(join.right()), join.conditions());
    }
    Map<Symbol, Symbol> renamed = new HashMap<>();
    join.right().outputs().forEach(output -> renamed.put(output, output));
    Plan right = renamed(rows(join.right()), renamed);
    List<Expression> conditions = new ArrayList<>(sameReferences(renamed));
    conditions.addAll(join.conditions());
    Plan joined = Plan.Join.of(kind, rows(join.left()), right, conditions);
    Map<Symbol, Expression> ofEitherSide = new LinkedHashMap<>();
    references.forEach(
        reference ->
            ofEitherSide.put(
                reference,
                Functions.call("coalesce", reference, requireNonNull(renamed.get(reference)))));
    return kind == JoinKind.FULL ? Plan.Project.adding(joined, ofEitherSide) : joined;
  }

  private List<Expression> sameReferences(Map<Symbol, Symbol> renamed) {
    return references.stream()
        .map(
            reference ->
                Functions.call(
                    Call.NOT_DISTINCT, reference, requireNonNull(renamed.get(reference))))
        .toList();
  }

  private List<Symbol> withReferences(List<Symbol> symbols) {
    return Stream.concat(symbols.stream(), references.stream()).toList();
  }
}
