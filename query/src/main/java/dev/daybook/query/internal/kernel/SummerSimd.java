package dev.daybook.query.internal.kernel;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Adds the lanes together once at the end, where JDK 17's compiler does so at every step. */
final class SummerSimd implements Summer {
  private static final VectorSpecies<Long> LONGS = LongVector.SPECIES_PREFERRED;

  @Override
  public long sum(long[] values, int rows) {
    LongVector sums = LongVector.zero(LONGS);
    int row = 0;
    for (int end = LONGS.loopBound(rows); row < end; row += LONGS.length()) {
      sums = sums.add(LongVector.fromArray(LONGS, values, row));
    }
    long sum = sums.reduceLanes(VectorOperators.ADD);
    for (; row < rows; row++) {
      sum += values[row];
    }
    return sum;
  }
}
