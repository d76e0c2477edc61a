package dev.daybook.query.internal.bind.grouping;

import dev.daybook.DataType;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.expression.aggregate.Aggregation.Kind;
import dev.daybook.query.internal.expression.aggregate.PairStatistic;
import dev.daybook.query.internal.expression.function.Casts;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.expression.function.Conditions;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.expression.order.SortKey;
import dev.daybook.query.internal.sql.syntax.OrderItem;
import dev.daybook.query.internal.sql.syntax.Term;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The aggregate functions that SQL can name, each in terms of the few that are computed. */
public final class Aggregates {
  /** Gives the column that will hold an aggregate of some values. */
  public interface Registry {
    Symbol add(Aggregation aggregation, List<Expression> arguments);
  }

  public static final List<String> NAMES =
      List.of(
          "count",
          "approx_count_distinct",
          "count_if",
          "sum",
          "avg",
          "mean",
          "min",
          "max",
          "bool_and",
          "bool_or",
          "median",
          "percentile_cont",
          "percentile_disc",
          "quantile_cont",
          "quantile_disc",
          "stddev",
          "stddev_samp",
          "stddev_pop",
          "variance",
          "var_samp",
          "var_pop",
          "any_value",
          "arg_min",
          "arg_max",
          "min_by",
          "max_by",
          "argmin",
          "argmax",
          "countif",
          "quantile",
          "first",
          "last",
          "mode",
          "weighted_avg",
          "wavg",
          "geomean",
          "geometric_mean",
          "sem",
          "corr",
          "covar_pop",
          "covar_samp",
          "regr_count",
          "regr_avgx",
          "regr_avgy",
          "regr_sxx",
          "regr_syy",
          "regr_sxy",
          "regr_slope",
          "regr_intercept",
          "regr_r2",
          "string_agg",
          "group_concat",
          "listagg");

  /** Those that take an ORDER BY among their arguments. */
  private static final List<String> ORDERED =
      List.of("string_agg", "group_concat", "listagg", "first", "last", "any_value");

  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final Term.Call call;
  private final Function<Term, Expression> terms;
  private final ZoneId zone;
  private final Registry registry;

  private Aggregates(
      Term.Call call, Function<Term, Expression> terms, ZoneId zone, Registry registry) {
    this.call = call;
    this.terms = terms;
    this.zone = zone;
    this.registry = registry;
  }

  public static Expression bind(
      Term.Call call, Function<Term, Expression> terms, ZoneId zone, Registry registry) {
    String name = call.name();
    List<Term> arguments = call.arguments();
    OrderItem within = call.modifiers().withinGroup();
    if (name.startsWith("percentile") != (within != null) && !name.equals("mode")) {
      throw call.place()
          .badQuery(
              within == null
                  ? "Write " + name + "(0.9) WITHIN GROUP (ORDER BY value)"
                  : name + " takes no WITHIN GROUP");
    }
    if (call.modifiers().nulls() != Term.NullTreatment.UNSTATED) {
      throw call.place()
          .unsupported(
              name
                  + " takes no IGNORE NULLS or RESPECT NULLS. To leave out nulls, add FILTER (WHERE value IS NOT NULL).");
    }
    if (!call.modifiers().order().isEmpty() && !ORDERED.contains(name)) {
      throw call.place().unsupported(name + " takes no ORDER BY among its arguments");
    }
    if (name.equals("count") && (arguments.isEmpty() || arguments.get(0) instanceof Term.Star)) {
      return registry.add(new Aggregation(Kind.COUNT, List.of(), false), List.of());
    }
    Aggregates aggregates = new Aggregates(call, terms, zone, registry);
    if (name.equals("count")
        && call.modifiers().distinct()
        && arguments.size() == 1
        && arguments.get(0) instanceof Term.Tuple tuple
        && tuple.terms().size() > 1) {
      return aggregates.add(
          Kind.COUNT, tuple.terms().stream().map(terms).toArray(Expression[]::new));
    }
    return switch (name) {
      case "arg_min", "argmin", "min_by" -> aggregates.add(Kind.ARG_MIN, aggregates.pair());
      case "arg_max", "argmax", "max_by" -> aggregates.add(Kind.ARG_MAX, aggregates.pair());
      case "string_agg", "group_concat", "listagg" -> aggregates.joinedTexts();
      case "first", "last" -> aggregates.first();
      case "any_value" ->
          call.modifiers().order().isEmpty() ? aggregates.ofOneValue() : aggregates.first();
      case "mode" -> aggregates.mode();
      case "weighted_avg", "wavg" -> aggregates.weightedAverage();
      default ->
          name.startsWith("regr_") || name.startsWith("covar_") || name.equals("corr")
              ? aggregates.statistic()
              : aggregates.ofOneValue();
    };
  }

  /** Returns an argument that is computed only where FILTER passes, as it might fail elsewhere. */
  public static Expression guarded(Expression argument, @Nullable Expression filter) {
    return filter == null || argument.children().isEmpty()
        ? argument
        : new Case(List.of(filter, argument, new Constant(null, argument.type())));
  }

  private Expression[] pair() {
    Functions.checkCount(call.name(), call.arguments().size(), 2, 2);
    return new Expression[] {argument(0), argument(1)};
  }

  private Expression statistic() {
    Expression[] pair = pair();
    List<Expression> reals = List.of(real(pair[0]), real(pair[1]));
    return call.name().equals("regr_count")
        ? add(Kind.COUNT, besideValue(pair[1], pair[0]))
        : add(
            Kind.OF_PAIRS,
            reals,
            List.of(),
            PairStatistic.valueOf(call.name().toUpperCase(Locale.ROOT)));
  }

  private Expression weightedAverage() {
    Expression[] pair = pair();
    return Functions.call(
        "/",
        add(Kind.SUM, Functions.call("*", number(pair[0]), number(pair[1]))),
        add(Kind.SUM, besideValue(number(pair[1]), pair[0])));
  }

  /** Returns a value in the rows where another is not null. */
  private Expression besideValue(Expression value, Expression other) {
    if (call.modifiers().distinct()) {
      throw call.place().unsupported(call.name() + " takes no DISTINCT");
    }
    return Conditions.choose(
        List.of(Conditions.isNull(other)), List.of(Constant.NULL, value), zone);
  }

  /** The last row is the first in the opposite order, and any_value puts nulls behind all else. */
  private Expression first() {
    Functions.checkCount(call.name(), call.arguments().size(), 1, 1);
    if (call.modifiers().order().isEmpty()) {
      throw call.place()
          .badQuery(
              "Rows have no order of their own. Write "
                  + call.name()
                  + "(value ORDER BY key), or any_value(value).");
    }
    List<Expression> arguments = new ArrayList<>(List.of(argument(0)));
    List<SortKey> order = order(arguments);
    if (call.name().equals("last")) {
      order.replaceAll(key -> new SortKey(key.column(), !key.descending(), !key.nullsFirst()));
    } else if (call.name().equals("any_value")) {
      order.add(0, new SortKey(arguments.size(), false, false));
      arguments.add(Conditions.isNull(arguments.get(0)));
    }
    order.add(new SortKey(0, call.name().equals("last"), false));
    return registry.add(
        new Aggregation(Kind.FIRST, Expression.types(arguments), false, order, null), arguments);
  }

  private Expression mode() {
    OrderItem within = call.modifiers().withinGroup();
    int count = within == null ? 1 : 0;
    Functions.checkCount(call.name(), call.arguments().size(), count, count);
    return add(
        Kind.MODE,
        List.of(within == null ? argument(0) : terms.apply(within.term())),
        List.of(new SortKey(0, within != null && within.descending(), false)),
        null);
  }

  /** The value itself settles ties. */
  private Expression joinedTexts() {
    Functions.checkCount(call.name(), call.arguments().size(), 1, 2);
    if (call.modifiers().over() != null) {
      throw call.place().unsupported("string_agg with OVER is not supported. Use GROUP BY.");
    }
    List<Expression> arguments = new ArrayList<>(List.of(argument(0)));
    List<SortKey> order = order(arguments);
    order.addAll(SortKey.ascending(1));
    if (!((call.arguments().size() == 1 ? Constant.of(",") : argument(1))
            instanceof Constant constant
        && constant.value() instanceof String separator)) {
      throw call.arguments()
          .get(1)
          .place()
          .badQuery("string_agg takes a constant text as its separator");
    }
    return add(Kind.STRING_AGG, arguments, order, separator);
  }

  /** Returns the keys of its ORDER BY, and adds to the arguments those that are not among them. */
  private List<SortKey> order(List<Expression> arguments) {
    List<SortKey> order = new ArrayList<>();
    for (OrderItem item : call.modifiers().order()) {
      Expression key = terms.apply(item.term());
      if (item.fill()) {
        throw item.term()
            .place()
            .unsupported("WITH FILL belongs to the query's ORDER BY, not to an aggregate's");
      } else if (!arguments.contains(key)) {
        if (call.modifiers().distinct()) {
          throw item.term()
              .place()
              .badQuery("With DISTINCT, " + call.name() + " can be ordered only by its value");
        }
        arguments.add(key);
      }
      order.add(new SortKey(arguments.indexOf(key), item.descending(), item.nullsFirst()));
    }
    return order;
  }

  private Expression ofOneValue() {
    String name = call.name();
    List<Term> arguments = call.arguments();
    OrderItem within = call.modifiers().withinGroup();
    int count = name.startsWith("quantile") ? 2 : 1;
    Functions.checkCount(name, arguments.size(), count, count);
    Expression value = terms.apply(within != null ? within.term() : arguments.get(0));
    if (within != null || count == 2) {
      return percentile(
          name.endsWith("cont"),
          value,
          fraction(argument(count - 1)),
          within != null && within.descending());
    }
    return of(value);
  }

  private Expression of(Expression value) {
    return switch (call.name()) {
      case "count" -> add(Kind.COUNT, value);
      case "approx_count_distinct" ->
          registry.add(new Aggregation(Kind.COUNT, List.of(value.type()), true), List.of(value));
      case "geomean", "geometric_mean" ->
          Functions.call("exp", average(Functions.call("ln", real(value))));
      case "sem" ->
          Functions.call(
              "sqrt",
              Functions.call("/", add(Kind.VAR_POP, real(value)), add(Kind.COUNT, real(value))));
      case "count_if", "countif" -> add(Kind.SUM, number(Coercion.condition(value)));
      case "sum" -> add(Kind.SUM, number(value));
      case "avg", "mean" -> average(number(value));
      case "min", "any_value" -> add(Kind.MIN, value);
      case "max" -> add(Kind.MAX, value);
      case "bool_and" -> add(Kind.MIN, Coercion.condition(value));
      case "bool_or" -> add(Kind.MAX, Coercion.condition(value));
      case "median" ->
          percentile(value.type().isNumber() || value.type().isTemporal(), value, HALF, false);
      default -> spread(value);
    };
  }

  private Expression average(Expression number) {
    return Functions.call("/", add(Kind.SUM, number), add(Kind.COUNT, number));
  }

  private Expression spread(Expression value) {
    Expression variance =
        add(call.name().endsWith("pop") ? Kind.VAR_POP : Kind.VAR_SAMP, real(value));
    return call.name().startsWith("stddev") ? Functions.call("sqrt", variance) : variance;
  }

  private Expression percentile(
      boolean interpolates, Expression value, BigDecimal fraction, boolean descending) {
    Expression input =
        !interpolates
            ? value
            : value.type().isTemporal()
                ? Casts.convert(value, DataType.TIMESTAMP, zone)
                : real(value);
    return add(
        interpolates ? Kind.PERCENTILE_CONT : Kind.PERCENTILE_DISC,
        List.of(input),
        List.of(new SortKey(0, descending, false)),
        fraction);
  }

  private BigDecimal fraction(Expression given) {
    if (Coercion.adapt(given, DataType.INT, zone) instanceof Constant constant
        && constant.value() instanceof Number number
        && number.doubleValue() >= 0
        && number.doubleValue() <= 1) {
      return new BigDecimal(number.toString());
    }
    throw call.place().badQuery(call.name() + " takes a constant fraction from 0 to 1");
  }

  private Expression add(Kind kind, Expression... values) {
    List<Expression> arguments = List.of(values);
    return registry.add(
        new Aggregation(kind, Expression.types(arguments), call.modifiers().distinct()), arguments);
  }

  private Expression add(
      Kind kind, List<Expression> arguments, List<SortKey> order, @Nullable Object parameter) {
    return registry.add(
        new Aggregation(
            kind, Expression.types(arguments), call.modifiers().distinct(), order, parameter),
        arguments);
  }

  private Expression argument(int index) {
    return terms.apply(call.arguments().get(index));
  }

  private Expression real(Expression value) {
    return Casts.convert(number(value), DataType.DOUBLE, zone);
  }

  private Expression number(Expression value) {
    if (value.type().equals(DataType.BOOLEAN)) {
      return Casts.convert(value, DataType.INT, zone);
    }
    if (!value.type().isNumber()) {
      throw call.place()
          .badQuery(
              call.name()
                  + " takes a number, but "
                  + value
                  + " is "
                  + value.type()
                  + "."
                  + Casts.advice(value.type(), DataType.DOUBLE));
    }
    return value;
  }
}
