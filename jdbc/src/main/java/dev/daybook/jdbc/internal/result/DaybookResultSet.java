package dev.daybook.jdbc.internal.result;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.Decimals;
import dev.daybook.core.value.OrderedDouble;
import dev.daybook.core.value.ValueText;
import dev.daybook.jdbc.internal.common.LegacyTimes;
import dev.daybook.jdbc.internal.common.SqlErrors;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.SQLNonTransientException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values of the current row. The getter of a column's own type reads its long in place.
 */
public final class DaybookResultSet extends SteppingResultSet {
  /** Doubles hold every whole number up to here, so dividing two of them rounds only once. */
  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

  /** The most bytes that a text is given with, or 0 for all. */
  private final int maxFieldSize;

  private boolean wasNull;

  /** Rows tend to come in date order, and making a {@link Date} is slow, so the last is copied. */
  private @Nullable Date lastDate;

  private @Nullable LocalDate lastDay;

  public DaybookResultSet(
      @Nullable Statement statement, DaybookResultSetMetaData columns, BatchSource source)
      throws SQLException {
    super(statement, columns, source);
    maxFieldSize = statement == null ? 0 : statement.getMaxFieldSize();
  }

  @Override
  public boolean wasNull() throws SQLException {
    return whileOpen(wasNull);
  }

  @Override
  public long getLong(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return 0;
    }
    return vector.type().kind() == DataType.Kind.INT
        ? vector.values()[row]
        : convert(column, Long.class);
  }

  @Override
  public int getInt(int column) throws SQLException {
    long value = getLong(column);
    return value == (int) value ? (int) value : convert(column, Integer.class);
  }

  @Override
  public short getShort(int column) throws SQLException {
    long value = getLong(column);
    return value == (short) value ? (short) value : convert(column, Short.class);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    long value = getLong(column);
    return value == (byte) value ? (byte) value : convert(column, Byte.class);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return 0;
    }
    DataType type = vector.type();
    long value = vector.values()[row];
    if (type.kind() == DataType.Kind.DOUBLE) {
      return OrderedDouble.decode(value);
    }
    boolean dividesExactly =
        type.isExact()
            && type.scale() <= DataType.MAX_STORED_DIGITS
            && Decimals.fitsLong(vector.high(row), value)
            && value >= -LARGEST_EXACT_DOUBLE
            && value <= LARGEST_EXACT_DOUBLE;
    return dividesExactly
        ? (double) value / (double) Decimals.powerOfTen(type.scale())
        : convert(column, Double.class);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    float value = (float) getDouble(column);
    return Float.isInfinite(value) ? convert(column, Float.class) : value;
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return false;
    }
    return vector.type().kind() == DataType.Kind.BOOLEAN
        ? vector.values()[row] != 0
        : convert(column, Boolean.class);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return null;
    }
    return vector.type().isExact()
        ? Decimals.toBigDecimal(vector.high(row), vector.values()[row], vector.type().scale())
        : convert(column, BigDecimal.class);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return null;
    }
    return vector.isText()
        ? ResultValues.cut(vector.dictionary().get(vector.textCode(row)), maxFieldSize)
        : ValueText.of(requireNonNull(vector.get(row)));
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : ResultValues.toAscii(text, columns.getColumnLabel(column));
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getDate(column, null);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    LocalDate day = getObject(column, LocalDate.class);
    if (day == null) {
      return null;
    }
    return calendar == null ? toDate(day) : LegacyTimes.toDate(day, calendar);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getTime(column, null);
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    LocalTime time = getObject(column, LocalTime.class);
    return time == null ? null : LegacyTimes.toTime(time, calendar);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getTimestamp(column, null);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    LocalDateTime time = getObject(column, LocalDateTime.class);
    return time == null ? null : LegacyTimes.toTimestamp(time, calendar);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Object value = vector(column).get(row);
    if (value instanceof LocalDate day) {
      return toDate(day);
    } else if (value instanceof String text) {
      return ResultValues.cut(text, maxFieldSize);
    } else if (value instanceof Long whole && columns.hasNarrowInts()) {
      return whole.intValue();
    }
    return value instanceof LocalDateTime time ? LegacyTimes.toTimestamp(time, null) : value;
  }

  @Override
  public @Nullable Object getObject(int column, @Nullable Map<String, Class<?>> types)
      throws SQLException {
    if (types != null && !types.isEmpty()) {
      throw SqlErrors.unsupported("A type map");
    }
    return getObject(column);
  }

  @Override
  public <T> @Nullable T getObject(int column, @Nullable Class<T> type) throws SQLException {
    if (type == null) {
      throw SqlErrors.badArgument("The class is null");
    }
    if (type == Object.class) {
      return type.cast(getObject(column));
    } else if (type == String.class) {
      return type.cast(getString(column));
    }
    Object value = vector(column).get(row);
    return value == null
        ? null
        : ResultValues.convert(value, type, columns.getColumnLabel(column), columns.zone(column));
  }

  private Date toDate(LocalDate day) {
    if (lastDate == null || !day.equals(lastDay)) {
      lastDate = LegacyTimes.toDate(day, null);
      lastDay = day;
    }
    return (Date) lastDate.clone();
  }

  private <T> T convert(int column, Class<T> type) throws SQLException {
    return requireNonNull(getObject(column, type));
  }

  /** Returns a column of the current row's batch, and notes whether its value is null. */
  private Vector vector(int column) throws SQLException {
    Batch current = batch;
    if (current == null || column < 1 || column > current.width() || isClosed()) {
      throw noValue(column);
    }
    Vector vector = current.column(column - 1);
    wasNull = vector.isNull(row);
    return vector;
  }

  private SQLException noValue(int column) throws SQLException {
    checkOpen();
    return batch == null
        ? new SQLNonTransientException(
            "The result set is on no row. Read values only after next() has returned true.",
            "24000")
        : SqlErrors.noSuchIndex("column", column, columns.getColumnCount());
  }
}
