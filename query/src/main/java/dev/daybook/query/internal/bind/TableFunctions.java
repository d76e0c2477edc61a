package dev.daybook.query.internal.bind;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.core.value.PackedTimestamp;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.scope.BoundQuery;
import dev.daybook.query.internal.bind.scope.Relation;
import dev.daybook.query.internal.bind.scope.Scope;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.CalendarUnit;
import dev.daybook.query.internal.expression.function.Casts;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.expression.function.DateArithmetic;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.sql.syntax.Term;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Binds {@code generate_series}, which includes its end, and {@code range}, which does not. */
final class TableFunctions {
  /** A longer step is cut to these, which still reach past every date. */
  private static final long MOST_MONTHS = 1 << 20;

  private static final long MOST_MICROS = 1L << 59;

  private final Term.Call call;
  private final TermBinder terms;
  private final boolean includesEnd;

  private TableFunctions(Term.Call call, TermBinder terms) {
    this.call = call;
    this.terms = terms;
    includesEnd = call.name().equals("generate_series");
  }

  static Relation bind(Term.Call call, TermBinder terms) {
    if (!call.name().equals("generate_series") && !call.name().equals("range")) {
      throw call.place()
          .unsupported(
              "The function "
                  + call.name()
                  + " is not supported in FROM, which takes generate_series, range and read_file");
    }
    try {
      Functions.checkCount(call.name(), call.arguments().size(), 1, 3);
      TableFunctions series = new TableFunctions(call, terms);
      boolean ofTimes =
          call.arguments().size() == 3 && Intervals.isInterval(call.arguments().get(2));
      Plan rows = (ofTimes ? series.times() : series.numbers()).toPlan();
      return new Relation(rows, Scope.of(call.name(), List.of(call.name()), rows.outputs()));
    } catch (DaybookException e) {
      throw call.place().locate(e);
    }
  }

  private BoundQuery numbers() {
    int given = call.arguments().size();
    Constant start = given == 1 ? Constant.of(0) : whole(0);
    Constant end = whole(given == 1 ? 0 : 1);
    Constant step = given == 3 ? whole(2) : Constant.of(1);
    long count =
        start.value() instanceof Long from
                && end.value() instanceof Long to
                && step.value() instanceof Long by
            ? count(BigInteger.valueOf(to).subtract(BigInteger.valueOf(from)), by)
            : 0;
    return series(count, index -> Functions.call("+", start, Functions.call("*", index, step)));
  }

  private BoundQuery times() {
    Constant start = time(0);
    LocalDateTime first = asTime(start);
    LocalDateTime last = asTime(time(1));
    long months = 0;
    long micros = 0;
    for (Intervals.Step step :
        new Intervals(term -> terms.bind(term, Clause.ROW), terms.zone())
            .steps(call.arguments().get(2))) {
      long amount = constant(step.amount()).value() instanceof Long known ? known : 0;
      months += within(amount, step.unit().months(), MOST_MONTHS);
      micros +=
          within(
              amount,
              step.unit().micros() + step.unit().days() * PackedTimestamp.MICROS_PER_DAY,
              MOST_MICROS);
    }
    boolean ofDays =
        start.type().equals(DataType.DATE) && micros % PackedTimestamp.MICROS_PER_DAY == 0;
    if (first != null && last != null && months != 0) {
      return byMonths(first, last, months, micros, ofDays ? DataType.DATE : DataType.TIMESTAMP);
    }
    Constant stride = Constant.of(ofDays ? micros / PackedTimestamp.MICROS_PER_DAY : micros);
    return series(
        first == null || last == null
            ? 0
            : count(BigInteger.valueOf(ChronoUnit.MICROS.between(first, last)), micros),
        index ->
            DateArithmetic.shift(
                start,
                Functions.call("*", index, stride),
                ofDays ? CalendarUnit.DAY : CalendarUnit.MICROSECOND));
  }

  /** Each step starts from the one before, so a day that a short month has cut stays cut. */
  private BoundQuery byMonths(
      LocalDateTime first, LocalDateTime last, long months, long micros, DataType type) {
    if (Long.signum(months) == -Long.signum(micros)) {
      throw call.place().badQuery("The parts of the step must all go forward, or all back");
    }
    VectorBuilder times = new VectorBuilder(type, 0);
    for (LocalDateTime time = first;
        time.equals(last) ? includesEnd : time.isBefore(last) == (months > 0);
        time = time.plusMonths(months).plus(micros, ChronoUnit.MICROS)) {
      times.add(type.equals(DataType.DATE) ? time.toLocalDate() : time);
    }
    Symbol column = new Symbol(call.name(), type);
    return new BoundQuery(
        new Plan.Values(List.of(column), new Batch(times.size(), times.build())),
        List.of(call.name()),
        List.of(column));
  }

  private BoundQuery series(long count, UnaryOperator<Expression> valueAt) {
    Symbol counted = new Symbol(count, DataType.INT);
    Symbol index = new Symbol("index", DataType.INT);
    Plan one = new Plan.Values(List.of(counted), new Batch(1, Constant.of(count).toVector()));
    return new BoundQuery(
        new Plan.Repeat(one, counted, index), List.of(call.name()), List.of(valueAt.apply(index)));
  }

  private long count(BigInteger distance, long step) {
    if (step == 0) {
      throw call.place().badQuery("The step of " + call.name() + " cannot be 0");
    }
    BigInteger[] steps = distance.divideAndRemainder(BigInteger.valueOf(step));
    BigInteger count =
        distance.signum() == -Long.signum(step)
            ? BigInteger.ZERO
            : steps[0].add(
                includesEnd || steps[1].signum() != 0 ? BigInteger.ONE : BigInteger.ZERO);
    return count.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
  }

  private static long within(long amount, long unit, long most) {
    long mostUnits = most / Math.max(1, unit);
    return Math.max(-mostUnits, Math.min(mostUnits, amount)) * unit;
  }

  private Constant whole(int index) {
    Expression value = Coercion.adapt(argument(index), DataType.INT, terms.zone());
    if (!value.type().isExact() || value.type().scale() > 0) {
      throw call.arguments()
          .get(index)
          .place()
          .badQuery(
              call.name()
                  + " takes whole numbers, or two dates and a step such as INTERVAL 1 DAY, but "
                  + value
                  + " is "
                  + value.type());
    }
    return constant(Casts.convert(value, DataType.INT, terms.zone()));
  }

  private Constant time(int index) {
    Expression value = Coercion.adapt(argument(index), DataType.DATE, terms.zone());
    if (!value.type().isTemporal()) {
      throw call.arguments()
          .get(index)
          .place()
          .badQuery(
              "An INTERVAL goes with a date or a timestamp, but " + value + " is " + value.type());
    }
    return constant(value);
  }

  private Expression argument(int index) {
    return terms.bind(call.arguments().get(index), Clause.ROW);
  }

  private Constant constant(Expression value) {
    if (value instanceof Constant constant) {
      return constant;
    }
    throw call.place()
        .badQuery(call.name() + " takes constants, or subqueries that give one value");
  }

  private static @Nullable LocalDateTime asTime(Constant time) {
    return time.value() instanceof LocalDate date
        ? date.atStartOfDay()
        : (LocalDateTime) time.value();
  }
}
