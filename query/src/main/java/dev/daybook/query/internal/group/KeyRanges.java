package dev.daybook.query.internal.group;

import dev.daybook.storage.internal.batch.Vector;
import java.util.Arrays;

/** The least and the greatest value met in each part of a key. */
final class KeyRanges {
  private final long[] mins;
  private final long[] maxes;

  KeyRanges(int width) {
    mins = new long[width];
    maxes = new long[width];
    Arrays.fill(mins, Long.MAX_VALUE);
    Arrays.fill(maxes, Long.MIN_VALUE);
  }

  /**
   * Widens the ranges to hold a batch, and returns whether any grew. One that grows again at least
   * doubles, so that a key that keeps rising costs few rebuilds.
   */
  boolean cover(Vector[] parts) {
    boolean grew = false;
    for (int part = 0; part < parts.length; part++) {
      long slack = mins[part] > maxes[part] ? 0 : (long) Math.min(size(part), 1L << 32);
      if (parts[part].min() < mins[part]) {
        mins[part] =
            Math.min(parts[part].min(), Math.max(mins[part], Long.MIN_VALUE + slack) - slack);
        grew = true;
      }
      if (parts[part].max() > maxes[part]) {
        maxes[part] =
            Math.max(parts[part].max(), Math.min(maxes[part], Long.MAX_VALUE - slack) + slack);
        grew = true;
      }
    }
    return grew;
  }

  long min(int part) {
    return mins[part];
  }

  double size(int part) {
    long span = maxes[part] - mins[part];
    return span < 0 ? Double.POSITIVE_INFINITY : span + 1.0;
  }

  /** Returns the number of keys that the ranges allow. */
  double combinations() {
    double product = 1;
    for (int part = 0; part < mins.length; part++) {
      product *= size(part);
    }
    return product;
  }
}
