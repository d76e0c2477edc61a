package dev.daybook.storage.internal.encoding;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;

/**
 * Moves the two ints that hold each value into its lane, then shifts and masks all lanes at once.
 * It moves ints because some processors have no instruction that moves bytes across a whole vector.
 */
final class UnpackerSimd implements Unpacker {
  private static final VectorSpecies<Long> LONGS =
      LongVector.SPECIES_PREFERRED.length() >= 8 ? LongVector.SPECIES_512 : LongVector.SPECIES_256;
  private static final VectorSpecies<Integer> INTS = LONGS.withLanes(int.class);
  private static final VectorSpecies<Byte> BYTES = LONGS.withLanes(byte.class);

  private final Unpacker scalar = new ScalarUnpacker();

  /** By width, the one or two vectors that make up a group. */
  private final Part[][] parts = new Part[Integer.SIZE + 1][8 / LONGS.length()];

  UnpackerSimd() {
    for (int width = 0; width < parts.length; width++) {
      for (int part = 0; part < parts[width].length; part++) {
        parts[width][part] = new Part(width, part * LONGS.length());
      }
    }
  }

  @Override
  public void unpack(byte[] bytes, int from, int width, long base, long[] into, int at, int end) {
    int groups = 0;
    if (width > 0 && width < parts.length) {
      // A vector reaches past its group, so the last groups of an array are left to the twin.
      groups = Math.min((end - at) / 8, Math.max(0, bytes.length - from - BYTES.length()) / width);
      for (Part part : parts[width]) {
        part.unpack(bytes, from, base, into, at, groups);
      }
    }
    if (at + 8 * groups < end) {
      scalar.unpack(bytes, from + groups * width, width, base, into, at + 8 * groups, end);
    }
  }

  private static final class Part {
    private final int width;
    private final int firstValue;
    private final VectorShuffle<Integer> ints;
    private final long[] shifts = new long[LONGS.length()];

    Part(int width, int firstValue) {
      this.width = width;
      this.firstValue = firstValue;
      int[] sources = new int[INTS.length()];
      for (int lane = 0; lane < shifts.length; lane++) {
        int bit = firstValue * width % Byte.SIZE + lane * width;
        sources[2 * lane] = bit / Integer.SIZE;
        sources[2 * lane + 1] = bit / Integer.SIZE + 1;
        shifts[lane] = bit % Integer.SIZE;
      }
      ints = VectorShuffle.fromArray(INTS, sources, 0);
    }

    void unpack(byte[] bytes, int from, long base, long[] into, int at, int groups) {
      VectorShuffle<Integer> order = ints;
      LongVector shift = LongVector.fromArray(LONGS, shifts, 0);
      LongVector mask = LongVector.broadcast(LONGS, (1L << width) - 1);
      LongVector bases = LongVector.broadcast(LONGS, base);
      from += firstValue * width / Byte.SIZE;
      at += firstValue;
      for (int end = at + 8 * groups; at < end; at += 8, from += width) {
        ByteVector.fromArray(BYTES, bytes, from)
            .reinterpretAsInts()
            .rearrange(order)
            .reinterpretAsLongs()
            .lanewise(VectorOperators.LSHR, shift)
            .and(mask)
            .add(bases)
            .intoArray(into, at);
      }
    }
  }
}
