package dev.daybook.query.internal.kernel;

import dev.daybook.DataType;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.storage.internal.batch.Vector;
import dev.daybook.storage.internal.value.Decimals;
import dev.daybook.storage.internal.value.OrderedDouble;

/** Converts ints and decimals to the nearest doubles. */
public final class ExactToDouble implements Kernel {
  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

  private final Scratch scratch = new Scratch();

  /** Returns the double nearest to a 128-bit decimal. */
  public static double convert(long high, long low, int scale) {
    // With both operands exact, the division rounds once, and so correctly.
    if (Decimals.fitsLong(high, low)
        && low > -LARGEST_EXACT_DOUBLE
        && low < LARGEST_EXACT_DOUBLE
        && scale <= DataType.MAX_STORED_DIGITS) {
      return low / (double) Decimals.powerOfTen(scale);
    }
    return Decimals.toBigDecimal(high, low, scale).doubleValue();
  }

  @Override
  public Vector apply(Vector[] arguments, int rows) {
    Vector exact = arguments[0];
    long[] results = scratch.longs(rows);
    int scale = exact.type().scale();
    for (int row = 0; row < rows; row++) {
      results[row] = OrderedDouble.encode(convert(exact.high(row), exact.values()[row], scale));
    }
    return Vector.of(DataType.DOUBLE, rows, results, exact.nulls());
  }
}
