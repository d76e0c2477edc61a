package dev.daybook.query.internal.expression.aggregate;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.Decimals;
import dev.daybook.storage.contract.Totals;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The least or the greatest of values of any type but text. The least is kept with its bits
 * flipped.
 */
final class Extreme implements Validity, Accumulator, Summable {
  private final DataType type;
  private final long flip;
  private long[] best = {};

  /** A group whose value beats the least long need not be marked. */
  private boolean[] present = {};

  private long @Nullable [] highs;

  Extreme(DataType type, boolean greatest) {
    this.type = type;
    this.flip = greatest ? 0 : -1;
  }

  @Override
  public void reserve(int capacity) {
    int before = best.length;
    best = Arrays.copyOf(best, capacity);
    Arrays.fill(best, before, capacity, Long.MIN_VALUE);
    present = Arrays.copyOf(present, capacity);
    highs = highs == null ? null : Arrays.copyOf(highs, capacity);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    Vector values = arguments.column(0);
    int rows = arguments.size();
    long[] lows = values.values();
    if (highs != null
        || values.highs() != null
        || values.min() == Long.MIN_VALUE
        || values.max() == Long.MAX_VALUE) {
      for (int row = 0; row < rows; row++) {
        offer(groups[row], values.high(row) ^ flip, lows[row] ^ flip);
      }
      return;
    }
    if (best.length > Batch.ROWS) {
      raiseWithoutBranch(groups, lows, flip, rows, best);
    } else {
      raise(groups, lows, flip, rows, best);
    }
  }

  @Override
  public boolean isUnmovedBy(Vector values, int first, int end) {
    long bound = Math.max(values.min() ^ flip, values.max() ^ flip);
    int group = first;
    while (group < end && hasValue(group) && best[group] >= bound) {
      group++;
    }
    return group == end && highs == null && values.highs() == null;
  }

  /** Takes values that beat the least long, which an empty group holds. */
  private static void raise(int[] groups, long[] values, long flip, int rows, long[] best) {
    for (int row = 0; row < rows; row++) {
      int group = groups[row];
      long value = values[row] ^ flip;
      if (value > best[group]) {
        best[group] = value;
      }
    }
  }

  /** Among many groups, each has few rows, and the processor cannot guess which of them win. */
  private static void raiseWithoutBranch(
      int[] groups, long[] values, long flip, int rows, long[] best) {
    for (int row = 0; row < rows; row++) {
      int group = groups[row];
      long value = values[row] ^ flip;
      long differing = value ^ best[group];
      long gap = value - best[group];
      long loses = (gap ^ (differing & (gap ^ value))) >> 63;
      best[group] = value ^ (differing & loses);
    }
  }

  @Override
  public void add(int group, Batch arguments) {
    Vector values = arguments.column(0);
    int rows = arguments.size();
    if (values.highs() != null) {
      Accumulator.super.add(group, arguments);
      return;
    }
    long bound = Math.max(values.min() ^ flip, values.max() ^ flip);
    if (highs != null || !hasValue(group) || bound > best[group]) {
      long[] lows = values.values();
      long found = Long.MIN_VALUE;
      for (int row = 0; row < rows; row++) {
        found = Math.max(found, lows[row] ^ flip);
      }
      offer(group, found >> 63, found);
    }
  }

  @Override
  public void addTotals(int group, Totals totals, int fromSpan, int toSpan) {
    for (int span = fromSpan; span < toSpan; span++) {
      if (totals.count(span) > 0) {
        long value = flip == 0 ? totals.max(span) : ~totals.min(span);
        offer(group, value >> 63, value);
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] into, int count) {
    Extreme theirs = (Extreme) other;
    for (int i = 0; i < count; i++) {
      if (theirs.hasValue(from[i])) {
        offer(into[i], theirs.high(from[i]), theirs.best[from[i]]);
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
    return best[group] != Long.MIN_VALUE || present[group];
  }

  @Override
  public Vector finish(int groups) {
    long[] lows = new long[groups];
    Arrays.setAll(lows, group -> best[group] ^ flip);
    boolean[] nulls = toNulls(groups);
    if (highs == null) {
      return Vector.of(type, groups, lows, nulls);
    }
    long[] wide = new long[groups];
    Arrays.setAll(wide, group -> high(group) ^ flip);
    return Vector.ofWide(type, groups, wide, lows, nulls);
  }

  @Override
  public long retainedBytes() {
    return (highs == null ? 9L : 17L) * best.length;
  }

  private long high(int group) {
    return highs == null ? best[group] >> 63 : highs[group];
  }

  private void offer(int group, long high, long low) {
    if (hasValue(group)
        && (high == high(group)
            ? Long.compareUnsigned(low, best[group]) <= 0
            : high < high(group))) {
      return;
    }
    if (highs == null && !Decimals.fitsLong(high, low)) {
      highs = Arrays.stream(best).map(value -> value >> 63).toArray();
    }
    if (highs != null) {
      highs[group] = high;
    }
    best[group] = low;
    present[group] = true;
  }
}
