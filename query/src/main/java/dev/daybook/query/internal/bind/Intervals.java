package dev.daybook.query.internal.bind;

import dev.daybook.DataType;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.function.CalendarUnit;
import dev.daybook.query.internal.expression.function.Casts;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.expression.function.DateArithmetic;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.expression.function.TimeSpan;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Term;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads an INTERVAL. It is no value of its own, only steps to add to a date or a timestamp. */
final class Intervals {
  record Step(Expression amount, CalendarUnit unit) {}

  private static final Pattern PART = Pattern.compile("\\G\\s*([+-]?\\d{1,9})\\s*([A-Za-z]+)\\s*");

  private final Function<Term, Expression> terms;
  private final ZoneId zone;

  Intervals(Function<Term, Expression> terms, ZoneId zone) {
    this.terms = terms;
    this.zone = zone;
  }

  /** Returns whether a term is an INTERVAL, perhaps with a sign or a factor. */
  static boolean isInterval(Term term) {
    if (term instanceof Term.Call call
        && (call.name().equals("negate") || call.name().equals("*"))) {
      return isLiteral(call.arguments().get(0))
          || isLiteral(call.arguments().get(call.arguments().size() - 1));
    }
    return isLiteral(term);
  }

  Expression shift(Expression given, Term interval, boolean back) {
    Expression time = Coercion.adapt(given, DataType.DATE, zone);
    if (!time.type().isTemporal()) {
      throw interval
          .place()
          .badQuery(
              "An INTERVAL goes with a date or a timestamp, but " + time + " is " + time.type());
    }
    for (Step step : steps(interval)) {
      time =
          DateArithmetic.shift(
              time, back ? Functions.call("negate", step.amount) : step.amount, step.unit);
    }
    return time;
  }

  /**
   * Binds time_bucket, whose third argument is an origin, or an INTERVAL that moves the usual one.
   */
  Expression bucket(Term.Call call) {
    List<Term> arguments = call.arguments();
    Functions.checkCount(call.name(), arguments.size(), 2, 3);
    TimeSpan width = isInterval(arguments.get(0)) ? constant(arguments.get(0)) : null;
    Expression time = Coercion.adapt(terms.apply(arguments.get(1)), DataType.DATE, zone);
    if (width != null && time.type().isTemporal()) {
      Term third = arguments.size() > 2 ? arguments.get(2) : null;
      if (third == null) {
        return width.bucketOf(time, width.usualOrigin());
      }
      if (isInterval(third)) {
        return shift(width.bucketOf(shift(time, third, true), width.usualOrigin()), third, false);
      }
      if (Casts.convert(terms.apply(third), DataType.TIMESTAMP, zone) instanceof Constant constant
          && constant.value() instanceof LocalDateTime origin) {
        return width.bucketOf(time, origin);
      }
    }
    throw call.place()
        .badQuery(
            "time_bucket takes a constant INTERVAL, a date or a timestamp, and perhaps a constant origin");
  }

  /** Returns null unless every amount is a constant that is not negative. */
  @Nullable TimeSpan constant(Term interval) {
    TimeSpan span = TimeSpan.ZERO;
    for (Step step : steps(interval)) {
      if (!(step.amount instanceof Constant constant
          && constant.value() instanceof Long amount
          && amount >= 0)) {
        return null;
      }
      span = span.plus(amount, step.unit);
    }
    return span;
  }

  List<Step> steps(Term term) {
    if (term instanceof Term.Call call) {
      List<Term> operands = call.arguments();
      int at = isLiteral(operands.get(0)) ? 0 : 1;
      Expression factor = operands.size() == 1 ? Constant.of(-1) : whole(operands.get(1 - at));
      return steps(operands.get(at)).stream()
          .map(step -> new Step(Functions.call("*", step.amount, factor), step.unit))
          .toList();
    }
    if (term instanceof Term.Interval interval && interval.unit() != null) {
      return List.of(new Step(whole(interval.amount()), CalendarUnit.named(interval.unit())));
    }
    Term text =
        term instanceof Term.Interval interval ? interval.amount() : ((Term.Cast) term).operand();
    return parse(
        terms.apply(text) instanceof Constant constant ? String.valueOf(constant.value()) : "",
        term.place());
  }

  private static boolean isLiteral(Term term) {
    return term instanceof Term.Interval
        || (term instanceof Term.Cast cast && cast.type().name().equals("interval"));
  }

  private Expression whole(Term term) {
    Expression amount = Coercion.adapt(terms.apply(term), DataType.INT, zone);
    if (!amount.type().isExact() || amount.type().scale() > 0) {
      throw term.place()
          .badQuery(
              "An INTERVAL takes a whole number, but "
                  + amount
                  + " is "
                  + amount.type()
                  + ". Use a smaller unit, and CAST the amount to int.");
    }
    return Casts.convert(amount, DataType.INT, zone);
  }

  /** Months go first and all at once, so that a short month on the way cuts no days. */
  private static List<Step> parse(String text, SourcePosition place) {
    Map<CalendarUnit, Long> amounts = new EnumMap<>(CalendarUnit.class);
    Matcher part = PART.matcher(text);
    int end = 0;
    for (; part.find(); end = part.end()) {
      CalendarUnit unit = CalendarUnit.named(part.group(2));
      amounts.merge(
          unit.months() > 0 ? CalendarUnit.MONTH : unit,
          Long.parseLong(part.group(1)) * Math.max(1, unit.months()),
          Long::sum);
    }
    if (end == 0 || end < text.length()) {
      throw place.badQuery(
          "Write an INTERVAL as whole numbers of units, such as INTERVAL '1 year 2 months'");
    }
    return amounts.entrySet().stream()
        .map(amount -> new Step(Constant.of(amount.getValue()), amount.getKey()))
        .toList();
  }
}
