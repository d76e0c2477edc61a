package dev.daybook.query.internal.expression;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.core.value.Floats;
import dev.daybook.core.value.JavaValues;
import dev.daybook.core.value.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value of the class that {@link Vector#get} gives for the type. A null fits any type.
 *
 * @param source what a double was computed from, which may be more exact. Equality ignores it.
 */
public record Constant(@Nullable Object value, DataType type, @Nullable Expression source)
    implements Expression {
  public static final Constant NULL = new Constant(null, DataType.INT);
  public static final Constant TRUE = new Constant(true, DataType.BOOLEAN);
  public static final Constant FALSE = new Constant(false, DataType.BOOLEAN);

  public Constant(@Nullable Object value, DataType type) {
    this(value, type, null);
  }

  /** Returns a Java value as a constant of the type that suits it. */
  public static Constant of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return new Constant(((Number) value).longValue(), DataType.INT);
    } else if (value instanceof String text) {
      return new Constant(
          java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFC), DataType.STRING);
    } else if (value instanceof Double) {
      return new Constant(value, DataType.DOUBLE);
    } else if (value instanceof Float real) {
      return new Constant(Floats.widen(real), DataType.DOUBLE);
    } else if (value instanceof BigDecimal decimal) {
      return ofDecimal(decimal);
    } else if (value instanceof BigInteger integer) {
      return ofDecimal(new BigDecimal(integer));
    } else if (value instanceof Boolean) {
      return new Constant(value, DataType.BOOLEAN);
    } else if (value instanceof LocalDate) {
      return new Constant(value, DataType.DATE);
    } else if (value instanceof LocalDateTime time) {
      return new Constant(time.truncatedTo(ChronoUnit.MICROS), DataType.TIMESTAMP);
    }
    String text = JavaValues.textOf(value);
    if (text != null) {
      return of(text);
    }
    throw new DaybookException(
        DaybookException.Kind.UNSUPPORTED,
        "A "
            + value.getClass().getName()
            + " has no SQL type. Give a number, String, Boolean, UUID, enum, LocalDate, LocalDateTime or Instant.");
  }

  /** Returns whether it is a null, or the column that a subquery has made of a bare one. */
  public static boolean isNull(Expression expression) {
    return isBareNull(expression)
        || (expression instanceof Constant constant && constant.value == null);
  }

  /** Returns whether it is a null that was given no type. */
  public static boolean isBareNull(Expression expression) {
    return NULL.equals(expression instanceof Symbol column ? column.source() : expression);
  }

  private static Constant ofDecimal(BigDecimal value) {
    int scale = Math.max(0, value.scale());
    if (Math.max(0, (long) value.precision() - value.scale()) + scale > DataType.MAX_DIGITS) {
      throw new DaybookException(
          DaybookException.Kind.BAD_VALUE,
          value + " has more than " + DataType.MAX_DIGITS + " digits");
    }
    return new Constant(value.setScale(scale), DataType.decimal(DataType.MAX_DIGITS, scale));
  }

  /** Returns a vector that holds the value once. */
  public Vector toVector() {
    VectorBuilder builder = new VectorBuilder(type, 1);
    builder.add(value);
    return builder.build().bounded();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Constant constant
        && Objects.equals(value, constant.value)
        && type.equals(constant.type);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    if (value == null) {
      return "NULL";
    }
    return value instanceof Number || value instanceof Boolean
        ? ValueText.of(value)
        : "'" + ValueText.of(value) + "'";
  }
}
