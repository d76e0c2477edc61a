package dev.daybook.query.internal.expression.function;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.spelling.Spellings;
import dev.daybook.core.value.Floats;
import dev.daybook.core.value.PackedTimestamp;
import dev.daybook.core.value.ValueText;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.arithmetic.ExactToDouble;
import dev.daybook.query.internal.expression.arithmetic.Rescale;
import dev.daybook.query.internal.expression.evaluate.Evaluator;
import dev.daybook.query.internal.expression.function.row.RowKernel;
import dev.daybook.query.internal.expression.kernel.Unary;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** CAST from any type to any other that it can be read as. */
public final class Casts {
  private Casts() {}

  public static Expression convert(Expression operand, DataType to, ZoneId zone) {
    DataType from = operand.type();
    if (from.equals(to)) {
      return operand;
    }
    if (Constant.isNull(operand)) {
      return new Constant(null, to);
    }
    checkPossible(from, to);
    Expression quotient = roundedQuotient(operand, to);
    if (quotient != null) {
      return convert(quotient, to, zone);
    }
    Supplier<Kernel> kernels;
    if (from.isExact() && to.isExact()) {
      kernels = () -> new Rescale(to, RoundingMode.HALF_UP);
    } else if (from.isExact() && to.equals(DataType.DOUBLE)) {
      kernels = ExactToDouble::new;
    } else if (from.isTemporal() && to.isTemporal()) {
      kernels =
          () ->
              new Unary(
                  to.equals(DataType.DATE)
                      ? Unary.Operation.DATE_OF_TIMESTAMP
                      : Unary.Operation.MIDNIGHT);
    } else {
      return RowKernel.call(
          Call.CAST, List.of(operand), to, values -> value(values.get(0), to, zone));
    }
    return Evaluator.fold(new Call(Call.CAST, List.of(operand), to, kernels));
  }

  /** TRY_CAST: a value that does not convert gives null. */
  public static Expression convertOrNull(Expression operand, DataType to, ZoneId zone) {
    if (!Constant.isNull(operand)) {
      checkPossible(operand.type(), to);
    }
    return RowKernel.call(
        "try_cast",
        List.of(Objects.requireNonNullElse(roundedQuotient(operand, to), operand)),
        to,
        values -> {
          try {
            return value(values.get(0), to, zone);
          } catch (DaybookException e) {
            return null;
          }
        });
  }

  /** Converts one decoded value, in a way that {@link #convert} allows. */
  public static Object value(Object value, DataType to, ZoneId zone) {
    return switch (to.kind()) {
      case STRING -> ValueText.of(value);
      case BOOLEAN -> value instanceof String text ? Spellings.bool(text) : real(value) != 0;
      case DOUBLE -> real(value);
      case INT, DECIMAL ->
          Rescale.convert(
              exact(value),
              to,
              value instanceof Double && to.equals(DataType.INT)
                  ? RoundingMode.HALF_EVEN
                  : RoundingMode.HALF_UP);
      case DATE -> time(value, zone).toLocalDate();
      case TIMESTAMP -> time(value, zone);
    };
  }

  public static void checkPossible(DataType from, DataType to) {
    if (!isPossible(from, to)) {
      throw new DaybookException(
          DaybookException.Kind.BAD_QUERY,
          "There is no CAST from " + from + " to " + to + "." + advice(from, to));
    }
  }

  /**
   * Returns a sentence on how to get a value of one type from one of another, after a space, or
   * nothing.
   */
  public static String advice(DataType from, DataType to) {
    if (from.equals(DataType.STRING) && to.isTemporal()) {
      return " Read the text with strptime, by a pattern such as '%d/%m/%Y' or '%H:%M'. CAST reads a text such as '2024-12-31'.";
    } else if (from.isNumber() && to.isTemporal()) {
      return " Use from_epoch_seconds for a count of seconds, or parse_timestamp(value, '%Y%m%d') for a number such as 20241231.";
    } else if (from.isTemporal() && to.isNumber()) {
      return " For a number, use date_diff, epoch_seconds, or a part such as year.";
    }
    return isPossible(from, to) ? " Convert it with CAST." : "";
  }

  private static boolean isPossible(DataType from, DataType to) {
    return from.isTemporal() == to.isTemporal()
        || from.equals(DataType.STRING)
        || to.equals(DataType.STRING);
  }

  /** On its way to an int, a quotient takes the even of two that are as near, as a double does. */
  private static @Nullable Expression roundedQuotient(Expression operand, DataType to) {
    return to.isExact() && operand.type().equals(DataType.DOUBLE)
        ? Quotients.round(
            operand,
            to.scale(),
            to.equals(DataType.INT) ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP)
        : null;
  }

  static BigDecimal exact(Object value) {
    if (value instanceof String text) {
      return Spellings.number(text);
    } else if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    } else if (value instanceof Double real) {
      if (!Double.isFinite(real)) {
        throw new DaybookException(
            DaybookException.Kind.BAD_VALUE, real + " is not an exact number");
      }
      return Floats.digits(real);
    }
    return value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
  }

  private static double real(Object value) {
    if (value instanceof Double real) {
      return real;
    }
    double real = exact(value).doubleValue();
    if (Double.isInfinite(real)) {
      throw new DaybookException(
          DaybookException.Kind.BAD_VALUE, "Overflow: " + value + " does not fit double");
    }
    return real;
  }

  private static LocalDateTime time(Object value, ZoneId zone) {
    if (value instanceof String text) {
      return PackedTimestamp.toLocalDateTime(Spellings.timestamp(text, zone));
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
  }
}
