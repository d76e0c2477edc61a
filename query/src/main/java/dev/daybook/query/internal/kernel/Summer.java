package dev.daybook.query.internal.kernel;

import dev.daybook.storage.internal.kernel.Simd;

/** Adds up longs whose sum cannot overflow. */
public interface Summer {
  Summer CHOSEN = Simd.choose(Summer.class, new Scalar());

  long sum(long[] values, int rows);

  /** The plain loop. */
  final class Scalar implements Summer {
    @Override
    public long sum(long[] values, int rows) {
      long sum = 0;
      for (int row = 0; row < rows; row++) {
        sum += values[row];
      }
      return sum;
    }
  }
}
