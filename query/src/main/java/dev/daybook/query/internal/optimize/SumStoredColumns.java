package dev.daybook.query.internal.optimize;

import dev.daybook.DataType;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.plan.PreProjection;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.expression.function.Casts;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.storage.contract.TableSchema;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a sum of a CASE, or of a column times a constant, into sums and counts of the columns
 * themselves, which a table's stored totals can answer.
 */
final class SumStoredColumns implements Rule {
  /** With more, the table is unlikely to have the totals, and the CASE is as quick. */
  private static final int MOST_KEYS = 2;

  @Override
  public Plan apply(Plan given) {
    Plan plan = given.mapInputs(this::apply);
    return plan instanceof Plan.Aggregate aggregate
            && aggregate.input() instanceof Plan.Project project
            && belowFilter(project.input()) instanceof Plan.Scan
        ? new Rewrite(project).of(aggregate)
        : plan;
  }

  private static Plan belowFilter(Plan plan) {
    return plan instanceof Plan.Filter filter ? filter.input() : plan;
  }

  /** A call, whatever its output is named. */
  private record Computation(Aggregation how, List<Symbol> arguments, @Nullable Symbol filter) {}

  private static final class Rewrite {
    private final Plan.Project project;
    private final Map<Symbol, Expression> definitions;
    private final PreProjection inputs = new PreProjection();
    private final List<AggregateCall> calls = new ArrayList<>();
    private final Map<Computation, Symbol> outputs = new HashMap<>();

    Rewrite(Plan.Project project) {
      this.project = project;
      definitions = project.definitions();
    }

    Plan of(Plan.Aggregate aggregate) {
      List<Expression> values = new ArrayList<>(aggregate.keys());
      boolean changed = false;
      for (AggregateCall call : aggregate.calls()) {
        Expression argument =
            call.aggregation().isSummable() ? definitions.get(call.arguments().get(0)) : null;
        Expression value = call.output();
        if (argument == null || argument instanceof Symbol || call.aggregation().ignoresRepeats()) {
          calls.add(call);
          outputs.putIfAbsent(
              new Computation(call.aggregation(), call.arguments(), call.filter()), call.output());
        } else {
          boolean sums = call.aggregation().kind() == Aggregation.Kind.SUM;
          Expression filter = call.filter() == null ? null : definitions.get(call.filter());
          value = sums ? sum(argument, filter) : count(argument, filter);
          changed = true;
        }
        if (value == null) {
          return aggregate;
        }
        values.add(Casts.convert(value, call.output().type(), ZoneOffset.UTC));
      }
      inputs.over(project.input()).definitions().forEach(definitions::putIfAbsent);
      if (!changed || keyColumns(aggregate.keys()).size() > MOST_KEYS) {
        return aggregate;
      }
      Plan rows = Plan.Project.of(project.input(), definitions);
      return new Plan.Project(
          new Plan.Aggregate(rows, aggregate.keys(), calls, aggregate.fill()),
          aggregate.outputs(),
          values);
    }

    /** Returns the columns that totals would have to be kept by, besides the date. */
    private Set<Symbol> keyColumns(List<Symbol> keys) {
      List<Expression> read = new ArrayList<>(keys);
      calls.stream().map(AggregateCall::filter).filter(Objects::nonNull).forEach(read::add);
      read = new ArrayList<>(Expression.substitute(read, definitions));
      if (project.input() instanceof Plan.Filter filter) {
        read.addAll(filter.conditions());
      }
      Set<Symbol> columns = Expression.symbols(read, List.of());
      Plan.Scan scan = (Plan.Scan) belowFilter(project.input());
      int date = scan.table().schema().dateColumn();
      columns.removeIf(
          column -> date != TableSchema.NONE && column.equals(scan.columns().get(date)));
      return columns;
    }

    private @Nullable Expression sum(Expression value, @Nullable Expression filter) {
      if (value instanceof Symbol) {
        return add(Aggregation.Kind.SUM, List.of(value), filter);
      } else if (value instanceof Constant) {
        Expression rows = Functions.call("nullif", rows(filter), Constant.of(0L));
        return Functions.call("*", value, widened(rows));
      } else if (value instanceof Case choice) {
        return filter == null ? sumOfCase(choice.children()) : null;
      }
      Expression operand = operandOf(value);
      Expression total = operand == null ? null : sum(operand, filter);
      Expression factor = factorOf(value);
      return total == null || factor == null ? total : Functions.call("*", total, factor);
    }

    private @Nullable Expression sumOfCase(List<Expression> parts) {
      Expression total = parts.size() == 3 ? sum(parts.get(1), parts.get(0)) : null;
      if (total == null || !(parts.get(2) instanceof Constant otherwise)) {
        return null;
      } else if (otherwise.value() == null) {
        return total;
      } else if (new BigDecimal(otherwise.value().toString()).signum() != 0) {
        return null;
      }
      // The sum is null only if every row passed, and brought a null.
      Expression anyOther = Functions.call(">", rows(null), rows(parts.get(0)));
      Expression orZero = Functions.call("coalesce", total, Constant.of(0L));
      return new Case(
          List.of(anyOther, orZero, Casts.convert(total, orZero.type(), ZoneOffset.UTC)));
    }

    private @Nullable Expression count(Expression value, @Nullable Expression filter) {
      if (value instanceof Symbol) {
        return add(Aggregation.Kind.COUNT, List.of(value), filter);
      } else if (value instanceof Constant constant) {
        return constant.value() == null ? null : rows(filter);
      } else if (value instanceof Case choice) {
        List<Expression> parts = choice.children();
        return filter == null
                && parts.size() == 3
                && parts.get(2) instanceof Constant otherwise
                && otherwise.value() == null
            ? count(parts.get(1), parts.get(0))
            : null;
      }
      Expression operand = operandOf(value);
      return operand == null ? null : count(operand, filter);
    }

    private Symbol rows(@Nullable Expression filter) {
      return add(Aggregation.Kind.COUNT, List.of(), filter);
    }

    private Symbol add(
        Aggregation.Kind kind, List<Expression> arguments, @Nullable Expression filter) {
      Aggregation how = new Aggregation(kind, Expression.types(arguments), false);
      List<Symbol> columns = arguments.stream().map(inputs::symbolFor).toList();
      Symbol condition = filter == null ? null : inputs.symbolFor(filter);
      Computation computation = new Computation(how, columns, condition);
      Symbol known = outputs.get(computation);
      if (known != null) {
        return known;
      }
      String name = how.describe(arguments) + (filter == null ? "" : " FILTER (" + filter + ")");
      Symbol output = new Symbol(name, how.type());
      calls.add(new AggregateCall(output, how, columns, condition));
      outputs.put(computation, output);
      return output;
    }
  }

  private static Expression widened(Expression count) {
    return Casts.convert(count, DataType.decimal(DataType.MAX_DIGITS, 0), ZoneOffset.UTC);
  }

  /** Returns the exact number that a value only multiplies by a constant or widens, if any. */
  private static @Nullable Expression operandOf(Expression value) {
    Expression factor = factorOf(value);
    if (factor != null) {
      return value.children().get(value.children().get(0).equals(factor) ? 1 : 0);
    }
    Expression cast = Call.operandOf(Call.CAST, value);
    return cast != null
            && cast.type().isExact()
            && cast.type().scale() <= value.type().scale()
            && wholeDigits(cast.type()) <= wholeDigits(value.type())
            && !value.type().equals(DataType.INT)
        ? cast
        : null;
  }

  private static @Nullable Expression factorOf(Expression value) {
    return value instanceof Call call && call.name().equals("*")
        ? call.arguments().stream()
            .filter(side -> side instanceof Constant constant && constant.value() != null)
            .findFirst()
            .orElse(null)
        : null;
  }

  private static int wholeDigits(DataType type) {
    return type.equals(DataType.INT)
        ? DataType.MAX_STORED_DIGITS + 1
        : type.precision() - type.scale();
  }
}
