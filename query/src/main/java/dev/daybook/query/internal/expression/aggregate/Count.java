package dev.daybook.query.internal.expression.aggregate;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.storage.contract.Totals;
import java.util.Arrays;

/** Counts rows, and never looks at their values. */
public final class Count implements Accumulator, Summable, Validity {
  private long[] counts = {};

  @Override
  public void markValid(boolean[] flags) {
    for (int group = 0; group < flags.length; group++) {
      flags[group] |= counts[group] > 0;
    }
  }

  @Override
  public void reserve(int capacity) {
    counts = Arrays.copyOf(counts, capacity);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    int rows = arguments.size();
    for (int row = 0; row < rows; row++) {
      counts[groups[row]]++;
    }
  }

  @Override
  public void add(int group, Batch arguments) {
    counts[group] += arguments.size();
  }

  @Override
  public void addTotals(int group, Totals totals, int fromSpan, int toSpan) {
    for (int span = fromSpan; span < toSpan; span++) {
      counts[group] += totals.count(span);
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] into, int count) {
    long[] theirs = ((Count) other).counts;
    for (int i = 0; i < count; i++) {
      counts[into[i]] += theirs[from[i]];
    }
  }

  @Override
  public Vector finish(int groups) {
    return Vector.of(DataType.INT, groups, counts, null);
  }

  @Override
  public long retainedBytes() {
    return 8L * counts.length;
  }
}
