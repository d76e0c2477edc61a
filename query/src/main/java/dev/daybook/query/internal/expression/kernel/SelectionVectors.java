package dev.daybook.query.internal.expression.kernel;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import org.jspecify.annotations.Nullable;

/** Builds and narrows ascending lists of rows. A method that writes one returns its length. */
public final class SelectionVectors {
  private SelectionVectors() {}

  public static int all(int rows, int[] selected) {
    for (int row = 0; row < rows; row++) {
      selected[row] = row;
    }
    return rows;
  }

  public static int whereTrue(Vector condition, int rows, int[] selected) {
    if (condition.isConstant()) {
      return condition.min() == 0 ? 0 : all(rows, selected);
    }
    long[] values = condition.values();
    int count = 0;
    for (int row = 0; row < rows; row++) {
      selected[count] = row;
      count += (int) values[row] & 1;
    }
    return withoutNulls(condition, selected, count);
  }

  /** Lists the rows whose values come no later than a bar, in an order that may be descending. */
  public static int notAfter(
      long[] values, int rows, long bar, boolean descending, int[] selected) {
    long reversal = descending ? -1 : 0;
    int count = 0;
    for (int row = 0; row < rows; row++) {
      if ((values[row] ^ reversal) <= (bar ^ reversal)) {
        selected[count++] = row;
      }
    }
    return count;
  }

  public static int withoutNulls(Vector values, int[] selected, int count) {
    boolean[] nulls = values.nulls();
    if (nulls == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      selected[kept] = selected[i];
      kept += nulls[selected[i]] ? 0 : 1;
    }
    return kept;
  }

  /** Returns the listed rows of a batch, or null if there are none. */
  public static @Nullable Batch keep(Batch batch, int[] selected, int count) {
    return count == 0 ? null : count == batch.size() ? batch : batch.gather(selected, count);
  }

  /** Keeps the entries of a list that stand at the given positions. */
  public static int narrow(int[] selected, int[] positions, int count) {
    for (int i = 0; i < count; i++) {
      selected[i] = selected[positions[i]];
    }
    return count;
  }
}
