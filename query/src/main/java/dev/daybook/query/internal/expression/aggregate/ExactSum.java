package dev.daybook.query.internal.expression.aggregate;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.Decimals;
import dev.daybook.query.internal.expression.arithmetic.Sums;
import dev.daybook.storage.contract.Totals;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sums ints or decimals exactly. A sum is a signed long plus a number of times two to the 64th, so
 * the usual row touches one long.
 */
final class ExactSum implements Validity, Accumulator, Summable {
  private static final BigInteger TOO_LARGE = BigInteger.TEN.pow(DataType.MAX_DIGITS);

  /** No batch of values below this can overflow a long. */
  private static final long SMALL = 1L << 48;

  private final DataType type;
  private long[] sums = {};

  /** A sum of nothing but positive values need not be marked, since it is not 0. */
  private boolean[] present = {};

  private long @Nullable [] carries;

  /**
   * No sum is further from 0 than these two together: the bits of checked sums, and what was added
   * unchecked.
   */
  private long checkedBits;

  private double uncheckedReach;

  ExactSum(DataType type) {
    this.type = type;
  }

  @Override
  public void reserve(int capacity) {
    sums = Arrays.copyOf(sums, capacity);
    present = Arrays.copyOf(present, capacity);
    carries = carries == null ? null : Arrays.copyOf(carries, capacity);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    Vector values = arguments.column(0);
    int rows = arguments.size();
    long[] lows = values.values();
    if (values.highs() != null) {
      for (int row = 0; row < rows; row++) {
        addWide(groups[row], values.high(row), lows[row]);
      }
      return;
    }
    double reach = uncheckedReach + rows * Math.max(-(double) values.min(), (double) values.max());
    if (reach + checkedBits < Long.MAX_VALUE / 2.0) {
      uncheckedReach = reach;
      if (values.min() > 0) {
        addUnchecked(groups, lows, rows, sums);
      } else {
        addUnchecked(groups, lows, rows, sums, present);
      }
      return;
    }
    for (int row = 0; row < rows; row++) {
      addLong(groups[row], lows[row]);
    }
  }

  private static void addUnchecked(int[] groups, long[] values, int rows, long[] sums) {
    for (int row = 0; row < rows; row++) {
      sums[groups[row]] += values[row];
    }
  }

  private static void addUnchecked(
      int[] groups, long[] values, int rows, long[] sums, boolean[] present) {
    for (int row = 0; row < rows; row++) {
      sums[groups[row]] += values[row];
      present[groups[row]] = true;
    }
  }

  @Override
  public void add(int group, Batch arguments) {
    Vector values = arguments.column(0);
    int rows = arguments.size();
    long[] lows = values.values();
    if (values.min() > -SMALL && values.max() < SMALL && rows < Long.MAX_VALUE / SMALL) {
      addLong(group, Sums.of(lows, rows));
      return;
    }
    for (int row = 0; row < rows; row++) {
      addWide(group, values.high(row), lows[row]);
    }
  }

  @Override
  public void addTotals(int group, Totals totals, int fromSpan, int toSpan) {
    for (int span = fromSpan; span < toSpan; span++) {
      if (totals.count(span) > 0) {
        addWide(group, totals.sumHigh(span), totals.sumLow(span));
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] into, int count) {
    ExactSum theirs = (ExactSum) other;
    for (int i = 0; i < count; i++) {
      if (theirs.hasValue(from[i])) {
        carry(into[i], theirs.carries == null ? 0 : theirs.carries[from[i]]);
        addLong(into[i], theirs.sums[from[i]]);
      }
    }
  }

  @Override
  public void markValid(boolean[] flags) {
    for (int group = 0; group < flags.length; group++) {
      flags[group] |= hasValue(group);
    }
  }

  private boolean hasValue(int group) {
    return sums[group] != 0 || present[group];
  }

  @Override
  public Vector finish(int groups) {
    boolean[] nulls = toNulls(groups);
    if (carries == null) {
      return Vector.of(type, groups, sums, nulls);
    }
    long[] highs = new long[groups];
    for (int group = 0; group < groups; group++) {
      highs[group] = carries[group] + (sums[group] >> 63);
      if (carries[group] == Long.MIN_VALUE
          || Decimals.toBigInteger(highs[group], sums[group]).abs().compareTo(TOO_LARGE) >= 0) {
        throw overflow();
      }
    }
    return Vector.ofWide(type, groups, highs, sums, nulls);
  }

  @Override
  public long retainedBytes() {
    return (carries == null ? 9L : 17L) * sums.length;
  }

  private void addLong(int group, long value) {
    long before = sums[group];
    long after = before + value;
    sums[group] = after;
    checkedBits |= after ^ (after >> 63);
    present[group] = true;
    if (((before ^ after) & (value ^ after)) < 0) {
      carry(group, value < 0 ? -1 : 1);
    }
  }

  private void addWide(int group, long high, long low) {
    carry(group, high - (low >> 63));
    addLong(group, low);
  }

  private void carry(int group, long amount) {
    if (amount != 0) {
      carries = carries == null ? new long[sums.length] : carries;
      try {
        carries[group] = Math.addExact(carries[group], amount);
      } catch (ArithmeticException e) {
        throw overflow();
      }
    }
  }

  private DaybookException overflow() {
    return new DaybookException(
        DaybookException.Kind.BAD_VALUE,
        "Overflow: a sum does not fit " + type + ". CAST its argument to DOUBLE.");
  }
}
