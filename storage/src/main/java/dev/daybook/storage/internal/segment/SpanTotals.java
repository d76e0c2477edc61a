package dev.daybook.storage.internal.segment;

import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import dev.daybook.storage.internal.table.DayDirectory;
import dev.daybook.storage.internal.table.Totals;
import dev.daybook.storage.internal.value.Decimals;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the totals of a column as its blocks go by, and writes and reads them.
 *
 * <pre>
 * totals = spans:number (count:number sumHigh:number sumLow:number min:number max:number)*
 * </pre>
 */
public final class SpanTotals {
  private final DayDirectory days;
  private final long[] counts;
  private final long[] sumHighs;
  private final long[] sumLows;
  private final long[] mins;
  private final long[] maxes;
  private int span;
  private int row;

  public SpanTotals(DayDirectory days) {
    this.days = days;
    counts = new long[days.spanCount()];
    sumHighs = new long[counts.length];
    sumLows = new long[counts.length];
    mins = new long[counts.length];
    maxes = new long[counts.length];
  }

  /** Adds the next rows of the column. */
  public void add(long[] values, boolean @Nullable [] nulls, int count) {
    for (int from = 0; from < count; ) {
      int spanEnd = days.firstRow(days.firstRun(span + 1)) - row;
      int to = Math.min(count, spanEnd);
      addToSpan(values, nulls, from, to);
      span += to == spanEnd ? 1 : 0;
      from = to;
    }
    row += count;
  }

  /** Sums the halves of the values apart, so that the loop cannot overflow. */
  private void addToSpan(long[] values, boolean @Nullable [] nulls, int from, int to) {
    long upperHalves = 0;
    long lowerHalves = 0;
    long min = counts[span] == 0 ? Long.MAX_VALUE : mins[span];
    long max = counts[span] == 0 ? Long.MIN_VALUE : maxes[span];
    int count = 0;
    for (int i = from; i < to; i++) {
      if (nulls == null || !nulls[i]) {
        long value = values[i];
        upperHalves += value >> 32;
        lowerHalves += value & 0xFFFFFFFFL;
        // Branches that are seldom taken beat the chain of Math.min and Math.max.
        if (value < min) {
          min = value;
        }
        if (value > max) {
          max = value;
        }
        count++;
      }
    }
    if (count > 0) {
      counts[span] += count;
      mins[span] = min;
      maxes[span] = max;
      addToSum(upperHalves >> 32, upperHalves << 32);
      addToSum(0, lowerHalves);
    }
  }

  private void addToSum(long high, long low) {
    sumHighs[span] += high + Decimals.carry(sumLows[span], low);
    sumLows[span] += low;
  }

  public boolean matches(Totals stored) {
    for (int i = 0; i < counts.length; i++) {
      if (stored.count(i) != counts[i]
          || stored.sumHigh(i) != sumHighs[i]
          || stored.sumLow(i) != sumLows[i]
          || stored.min(i) != mins[i]
          || stored.max(i) != maxes[i]) {
        return false;
      }
    }
    return true;
  }

  void write(ByteSink sink) {
    sink.putNumber(counts.length);
    for (int i = 0; i < counts.length; i++) {
      sink.putNumber(counts[i]);
      sink.putNumber(sumHighs[i]);
      sink.putNumber(sumLows[i]);
      sink.putNumber(mins[i]);
      sink.putNumber(maxes[i]);
    }
  }

  public static Totals read(ByteSource source) {
    int spans = source.nextSmall();
    long[][] fields = new long[5][spans];
    for (int i = 0; i < spans; i++) {
      for (long[] field : fields) {
        field[i] = source.nextNumber();
      }
    }
    return new Totals(fields[0], fields[1], fields[2], fields[3], fields[4]);
  }
}
