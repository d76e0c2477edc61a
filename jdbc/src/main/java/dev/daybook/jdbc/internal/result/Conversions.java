package dev.daybook.jdbc.internal.result;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.jdbc.internal.common.LegacyTimes;
import dev.daybook.query.internal.function.Casts;
import dev.daybook.query.internal.mapping.JavaValues;
import dev.daybook.query.internal.spelling.Spellings;
import dev.daybook.storage.internal.value.ValueText;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;

/**
 * Gives a value as the class that a caller asks for. An exact number is never rounded to another.
 */
final class Conversions {
  private Conversions() {}

  static <T> T convert(Object value, Class<T> type, String column) throws SQLException {
    if (type.isInstance(value)) {
      return type.cast(value);
    }
    try {
      return requireNonNull(JavaValues.convert(nearer(value, type), type, column));
    } catch (DaybookException e) {
      boolean outOfRange =
          value instanceof Number && (Number.class.isAssignableFrom(type) || type.isPrimitive());
      throw new SQLDataException(
          "\""
              + column
              + "\" holds "
              + Spellings.quote(ValueText.of(value))
              + ", which does not fit "
              + type.getSimpleName(),
          outOfRange ? "22003" : "22018",
          e);
    }
  }

  /** Makes the conversions that JDBC asks for beyond those of the typed API. */
  private static Object nearer(Object value, Class<?> type) {
    if (type == Boolean.class || type == boolean.class) {
      return value instanceof String || value instanceof Number
          ? Casts.value(value, DataType.BOOLEAN, ZoneOffset.UTC)
          : value;
    } else if (Number.class.isAssignableFrom(type) || type.isPrimitive()) {
      if (value instanceof Boolean truth) {
        return truth ? 1 : 0;
      }
      if (value instanceof Double real && type == Float.class) {
        return real.floatValue();
      }
      return value instanceof String text ? Spellings.number(text) : value;
    } else if (type == String.class || value instanceof Number || value instanceof Boolean) {
      return value;
    }
    LocalDateTime time = (LocalDateTime) Casts.value(value, DataType.TIMESTAMP, ZoneOffset.UTC);
    if (type == LocalDate.class) {
      return time.toLocalDate();
    } else if (type == LocalTime.class) {
      return time.toLocalTime();
    } else if (type == Date.class) {
      return LegacyTimes.toDate(time.toLocalDate(), null);
    } else if (type == Time.class) {
      return LegacyTimes.toTime(time.toLocalTime(), null);
    } else if (type == Timestamp.class || type == java.util.Date.class) {
      return LegacyTimes.toTimestamp(time, null);
    }
    return time;
  }
}
