package dev.daybook.query.internal.expression.function;

import dev.daybook.DataType;
import dev.daybook.PackedDate;
import dev.daybook.core.spelling.DateRange;
import dev.daybook.core.spelling.Periods;
import dev.daybook.core.value.ValueText;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.InSet;
import dev.daybook.query.internal.expression.LongSet;
import dev.daybook.query.internal.expression.TextSet;
import dev.daybook.query.internal.expression.ValueSet;
import dev.daybook.query.internal.expression.evaluate.Evaluator;
import dev.daybook.query.internal.expression.kernel.Comparison;
import dev.daybook.query.internal.expression.kernel.Comparison.Operator;
import dev.daybook.query.internal.expression.kernel.Extremum;
import dev.daybook.query.internal.expression.kernel.Overlaps;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Binds comparisons. Against constants they become sets of encoded values, which a scan can use.
 */
final class Comparisons {
  /**
   * Where a constant lies among the longs of a type.
   *
   * @param from the least long that is not below it
   * @param above the least long that is above it
   */
  private record Position(long from, long above) {}

  private Comparisons() {}

  static Expression compare(Operator operator, Expression left, Expression right, ZoneId zone) {
    if (left instanceof Constant && !(right instanceof Constant)) {
      return compare(operator.mirrored(), right, left, zone);
    }
    DataType common = Coercion.commonType(List.of(left, right), zone);
    if (!(left instanceof Constant) && right instanceof Constant) {
      Expression operand =
          common.equals(DataType.DOUBLE) || Constant.isNull(left)
              ? Casts.convert(left, common, zone)
              : left;
      Object value = ((Constant) Coercion.adapt(right, operand.type(), zone)).value();
      ValueSet set = value == null ? null : set(operator, operand.type(), value);
      if (set != null) {
        return new InSet(operand, set);
      }
    }
    return Evaluator.fold(
        new Call(
            operator.sign(),
            Coercion.unify(List.of(left, right), zone),
            DataType.BOOLEAN,
            () -> new Comparison(operator)));
  }

  static Expression between(Arguments arguments) {
    Expression low =
        compare(Operator.AT_LEAST, arguments.get(0), arguments.get(1), arguments.zone());
    Expression high =
        compare(Operator.AT_MOST, arguments.get(0), arguments.get(2), arguments.zone());
    if (!(arguments.get(0) instanceof Constant)
        && low instanceof InSet from
        && from.set() instanceof LongSet above
        && high instanceof InSet to
        && to.set() instanceof LongSet below
        && from.operand().equals(to.operand())) {
      return new InSet(
          from.operand(),
          new LongSet(false, above.flip(0), Math.max(above.flip(0), below.flip(0))));
    }
    return Conditions.connect(true, List.of(low, high));
  }

  static Expression in(Arguments arguments) {
    ZoneId zone = arguments.zone();
    DataType common = Coercion.commonType(arguments.all(), zone);
    Expression given = arguments.get(0);
    Expression operand =
        common.equals(DataType.DOUBLE) || given instanceof Constant || Constant.isNull(given)
            ? Casts.convert(given, common, zone)
            : given;
    Set<String> texts = new HashSet<>();
    LongStream.Builder longs = LongStream.builder();
    Set<Expression> tests = new LinkedHashSet<>();
    for (Expression candidate : arguments.all().subList(1, arguments.size())) {
      Object value =
          Coercion.adapt(candidate, operand.type(), zone) instanceof Constant constant
              ? constant.value()
              : null;
      Position position =
          value == null || value instanceof String ? null : position(operand.type(), value);
      if (value instanceof String text) {
        texts.add(text);
      } else if (position == null) {
        tests.add(compare(Operator.EQUAL, operand, candidate, zone));
      } else if (position.from < position.above) {
        longs.add(position.from);
      }
    }
    tests.add(
        Evaluator.fold(
            new InSet(
                operand,
                common.equals(DataType.STRING) ? textsOf(texts) : longsOf(longs.build()))));
    return Conditions.connect(false, List.copyOf(tests));
  }

  static Expression during(Arguments arguments) {
    DateRange period =
        Periods.read(
            ValueText.of(
                arguments.get(1) instanceof Constant constant && constant.value() != null
                    ? constant.value()
                    : arguments.word(1)),
            arguments.calendar());
    return Evaluator.fold(
        new InSet(
            arguments.as(0, DataType.DATE),
            new LongSet(false, period.first(), period.last() + 1L)));
  }

  static Expression overlaps(Arguments arguments) {
    List<Expression> ends = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      ends.add(arguments.temporal(i));
    }
    return Evaluator.fold(
        new Call(
            Call.OVERLAPS,
            Coercion.unify(ends, arguments.zone()),
            DataType.BOOLEAN,
            Overlaps::new));
  }

  static Expression extremum(Arguments arguments, boolean greatest) {
    List<Expression> candidates = Coercion.unify(arguments.all(), arguments.zone());
    return Evaluator.fold(
        new Call(
            arguments.name(), candidates, candidates.get(0).type(), () -> new Extremum(greatest)));
  }

  private static TextSet textsOf(Set<String> texts) {
    Set<String> flips = new HashSet<>(texts);
    for (String text : texts) {
      // Where one member follows another directly, the two flips cancel out.
      if (!flips.add(TextSet.successor(text))) {
        flips.remove(TextSet.successor(text));
      }
    }
    return TextSet.of(false, flips);
  }

  private static LongSet longsOf(LongStream members) {
    return new LongSet(
        false,
        members.sorted().distinct().flatMap(member -> LongStream.of(member, member + 1)).toArray());
  }

  private static @Nullable ValueSet set(Operator operator, DataType type, Object value) {
    boolean flipsAt = operator.holds(-1) != operator.holds(0);
    boolean flipsAbove = operator.holds(0) != operator.holds(1);
    if (value instanceof String text) {
      List<String> both = List.of(text, TextSet.successor(text));
      return TextSet.of(operator.holds(-1), both.subList(flipsAt ? 0 : 1, flipsAbove ? 2 : 1));
    }
    Position position = position(type, value);
    if (position == null) {
      return null;
    }
    long[] both = {position.from, position.above};
    return new LongSet(
        operator.holds(-1), Arrays.copyOfRange(both, flipsAt ? 0 : 1, flipsAbove ? 2 : 1));
  }

  /** Returns null for a number at or past the ends of a long. */
  private static @Nullable Position position(DataType type, Object value) {
    if (type.isExact()) {
      BigDecimal digits = Casts.exact(value).movePointRight(type.scale());
      BigDecimal floor = digits.setScale(0, RoundingMode.FLOOR);
      return floor.unscaledValue().bitLength() < Long.SIZE - 1
          ? after(floor.longValue(), floor.compareTo(digits) == 0)
          : null;
    }
    if (type.equals(DataType.DATE) && value instanceof LocalDateTime time) {
      return after(
          PackedDate.of(time.toLocalDate()), time.toLocalTime().equals(LocalTime.MIDNIGHT));
    }
    // An instant in the second pass of a repeated hour lies between two microseconds.
    boolean exact =
        !(value instanceof LocalDateTime time) || time.equals(time.truncatedTo(ChronoUnit.MICROS));
    return after(
        new Constant(Casts.value(value, type, ZoneOffset.UTC), type).toVector().values()[0], exact);
  }

  private static Position after(long floor, boolean exact) {
    return new Position(exact ? floor : floor + 1, floor + 1);
  }
}
