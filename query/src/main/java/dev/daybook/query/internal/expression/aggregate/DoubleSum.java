package dev.daybook.query.internal.expression.aggregate;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.OrderedDouble;
import java.util.Arrays;

/**
 * Sums doubles and, apart, what each addition rounded away, so that the order of rows hardly
 * matters.
 */
final class DoubleSum implements Validity, Accumulator {
  private double[] sums = {};
  private double[] errors = {};
  private boolean[] present = {};

  @Override
  public void reserve(int capacity) {
    sums = Arrays.copyOf(sums, capacity);
    errors = Arrays.copyOf(errors, capacity);
    present = Arrays.copyOf(present, capacity);
  }

  @Override
  public void add(int[] groups, Batch arguments) {
    Vector values = arguments.column(0);
    int rows = arguments.size();
    for (int row = 0; row < rows; row++) {
      addDouble(groups[row], OrderedDouble.decode(values.values()[row]));
    }
  }

  @Override
  public void merge(Accumulator other, int[] from, int[] into, int count) {
    DoubleSum theirs = (DoubleSum) other;
    for (int i = 0; i < count; i++) {
      if (theirs.present[from[i]]) {
        errors[into[i]] += theirs.errors[from[i]];
        addDouble(into[i], theirs.sums[from[i]]);
      }
    }
  }

  @Override
  public void markValid(boolean[] flags) {
    for (int group = 0; group < flags.length; group++) {
      flags[group] |= present[group];
    }
  }

  @Override
  public Vector finish(int groups) {
    long[] results = new long[groups];
    Arrays.setAll(results, group -> OrderedDouble.encode(sums[group] + errors[group]));
    return Vector.of(DataType.DOUBLE, groups, results, toNulls(groups));
  }

  @Override
  public long retainedBytes() {
    return 17L * sums.length;
  }

  private void addDouble(int group, double value) {
    double before = sums[group];
    double after = before + value;
    if (Double.isFinite(after)) {
      double added = after - before;
      errors[group] += (before - (after - added)) + (value - added);
    } else if (Double.isFinite(before) && Double.isFinite(value)) {
      throw new DaybookException(
          DaybookException.Kind.BAD_VALUE, "Overflow: a sum does not fit a double");
    }
    sums[group] = after;
    present[group] = true;
  }
}
