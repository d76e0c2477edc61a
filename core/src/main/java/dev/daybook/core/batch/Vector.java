package dev.daybook.core.batch;

import dev.daybook.DataType;
import dev.daybook.PackedDate;
import dev.daybook.core.value.Decimals;
import dev.daybook.core.value.OrderedDouble;
import dev.daybook.core.value.PackedTimestamp;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column, each as a long.
 *
 * <ul>
 *   <li>An int is itself, and a boolean is 0 or 1.
 *   <li>A decimal is its unscaled digits. Only where one may pass 64 bits are there {@link #highs}.
 *   <li>A double is an {@link OrderedDouble}.
 *   <li>A date is a {@link PackedDate}, and a timestamp a {@link PackedTimestamp}.
 *   <li>Text is a code in the {@link #dictionary}.
 * </ul>
 *
 * <p>The arrays may be longer than {@link #size}, and only their producer writes to them. The long
 * of a null row means nothing.
 */
public final class Vector {
  private static final int PREFETCHED_ROWS = 128;

  private final DataType type;
  private final int size;
  private final long[] values;
  private final boolean @Nullable [] nulls;
  private final long @Nullable [] highs;
  private final Dictionary dictionary;
  private final long min;
  private final long max;

  private Vector(
      DataType type,
      int size,
      long[] values,
      boolean @Nullable [] nulls,
      long @Nullable [] highs,
      Dictionary dictionary,
      long min,
      long max) {
    this.type = type;
    this.size = size;
    this.values = values;
    this.nulls = nulls;
    this.highs = highs;
    this.dictionary = dictionary;
    this.min = min;
    this.max = max;
  }

  /** Returns a vector of any type but text, with unknown bounds. */
  public static Vector of(DataType type, int size, long[] values, boolean @Nullable [] nulls) {
    return new Vector(
        type, size, values, nulls, null, Dictionary.EMPTY, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  public static Vector ofText(
      int size, long[] codes, boolean @Nullable [] nulls, Dictionary dictionary) {
    return new Vector(
        DataType.STRING,
        size,
        codes,
        nulls,
        null,
        dictionary,
        0,
        Math.max(0, dictionary.size() - 1));
  }

  /** Returns a vector of 128-bit decimals. */
  public static Vector ofWide(
      DataType type, int size, long[] highs, long[] lows, boolean @Nullable [] nulls) {
    return new Vector(
        type, size, lows, nulls, highs, Dictionary.EMPTY, Long.MIN_VALUE, Long.MAX_VALUE);
  }

  public static Vector ofNulls(DataType type, int size) {
    boolean[] nulls = new boolean[size];
    Arrays.fill(nulls, true);
    return new Vector(type, size, new long[size], nulls, null, Dictionary.EMPTY, 0, 0);
  }

  /** Returns this vector with a promise: no value that is not null lies outside the bounds. */
  public Vector withBounds(long min, long max) {
    return new Vector(type, size, values, nulls, highs, dictionary, min, max);
  }

  /**
   * Returns this vector with bounds, found by reading it if none are known. Wide values have none.
   */
  public Vector bounded() {
    if (highs != null || min != Long.MIN_VALUE || max != Long.MAX_VALUE) {
      return this;
    }
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int row = 0; row < size; row++) {
      // One branch, which soon stops being taken, so that no value waits for the one before.
      if ((values[row] < least || values[row] > greatest) && !isNull(row)) {
        least = Math.min(least, values[row]);
        greatest = Math.max(greatest, values[row]);
      }
    }
    return least > greatest ? withBounds(0, 0) : withBounds(least, greatest);
  }

  /** Returns the same longs, read as another type. */
  public Vector withType(DataType type) {
    return new Vector(type, size, values, nulls, highs, dictionary, min, max);
  }

  /** Returns the same longs with no row marked null, for a caller that passes over those rows. */
  public Vector withoutNulls() {
    return nulls == null ? this : new Vector(type, size, values, null, highs, dictionary, min, max);
  }

  /** Returns the same longs with other rows marked null, among them all that are now. */
  public Vector withNulls(boolean[] flags) {
    return new Vector(type, size, values, flags, highs, dictionary, min, max);
  }

  /** Returns the first {@code size} rows, without a copy. */
  public Vector head(int size) {
    return new Vector(type, size, values, nulls, highs, dictionary, min, max);
  }

  public DataType type() {
    return type;
  }

  public int size() {
    return size;
  }

  public long[] values() {
    return values;
  }

  /** Returns a flag for each row, or null if no row is null. */
  public boolean @Nullable [] nulls() {
    return nulls;
  }

  /** Returns the upper halves of 128-bit decimals, or null if every value fits in a long. */
  public long @Nullable [] highs() {
    return highs;
  }

  public Dictionary dictionary() {
    return dictionary;
  }

  /** Returns a bound that no value is below. */
  public long min() {
    return min;
  }

  /** Returns a bound that no value is above. */
  public long max() {
    return max;
  }

  public boolean isText() {
    return type.kind() == DataType.Kind.STRING;
  }

  /** Returns whether the bounds prove that every row holds {@link #min}. */
  public boolean isConstant() {
    return min == max && nulls == null;
  }

  public boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** Returns the upper half of an exact number, whether or not the vector is wide. */
  public long high(int row) {
    return highs == null ? values[row] >> 63 : highs[row];
  }

  /** Returns the code of a row's text, for a reader that goes on to the rows after it. */
  public int textCode(int row) {
    if (row % PREFETCHED_ROWS == 0) {
      dictionary.prefetch(values, row, Math.min(size, row + PREFETCHED_ROWS));
    }
    return (int) values[row];
  }

  /** Decodes a row to a Long, BigDecimal, Double, Boolean, String, LocalDate or LocalDateTime. */
  public @Nullable Object get(int row) {
    if (isNull(row)) {
      return null;
    }
    long value = values[row];
    return switch (type.kind()) {
      case INT -> Long.valueOf(value);
      case DECIMAL -> Decimals.toBigDecimal(high(row), value, type.scale());
      case DOUBLE -> Double.valueOf(OrderedDouble.decode(value));
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case STRING -> dictionary.get(textCode(row));
      case DATE -> PackedDate.toLocalDate((int) value);
      case TIMESTAMP -> PackedTimestamp.toLocalDateTime(value);
    };
  }

  /** Returns a copy of the listed rows, with the same dictionary. */
  public Vector gather(int[] rows, int count) {
    boolean[] gatheredNulls = null;
    if (nulls != null) {
      gatheredNulls = new boolean[count];
      for (int i = 0; i < count; i++) {
        gatheredNulls[i] = nulls[rows[i]];
      }
    }
    return new Vector(
        type,
        count,
        gather(values, rows, count),
        gatheredNulls,
        highs == null ? null : gather(highs, rows, count),
        dictionary,
        min,
        max);
  }

  private static long[] gather(long[] source, int[] rows, int count) {
    long[] gathered = new long[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = source[rows[i]];
    }
    return gathered;
  }

  /** Returns a copy of a range of rows, with the same dictionary. */
  public Vector slice(int from, int to) {
    return new Vector(
        type,
        to - from,
        Arrays.copyOfRange(values, from, to),
        nulls == null ? null : Arrays.copyOfRange(nulls, from, to),
        highs == null ? null : Arrays.copyOfRange(highs, from, to),
        dictionary,
        min,
        max);
  }
}
