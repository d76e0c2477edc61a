package dev.daybook.query.internal.expression;

import dev.daybook.core.batch.Vector;

/**
 * Computes a vector from others. It serves one thread, and its result lasts until the next call.
 */
public interface Kernel {
  Vector apply(Vector[] arguments, int rows);

  /** Says about how many bytes it may keep from batch to batch to save work. */
  default void rememberAtMost(long bytes) {}

  /** The kernel of a condition that can list its true rows without computing a vector. */
  interface Selecting extends Kernel {
    /** Lists the rows in ascending order, and returns their number. */
    int select(Vector[] arguments, int rows, int[] selected);
  }
}
