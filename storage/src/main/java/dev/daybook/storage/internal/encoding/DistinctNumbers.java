package dev.daybook.storage.internal.encoding;

import java.util.Arrays;

/** Finds the few values of a block, and gives each row the rank of its own. */
final class DistinctNumbers {
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private final long[] distinct;

  /** A hash table of positions in {@link #distinct}, each plus one. */
  private final short[] slots;

  private int mask;
  private int size;

  /** Creates a finder of up to {@code capacity} values. */
  DistinctNumbers(int capacity) {
    distinct = new long[capacity];
    slots = new short[slotsFor(capacity)];
  }

  /** Finds the values, and returns false as soon as there are more than {@code most}. */
  boolean find(long[] values, int count, int most) {
    mask = slotsFor(most) - 1;
    Arrays.fill(slots, 0, mask + 1, (short) 0);
    size = 0;
    for (int i = 0; i < count; i++) {
      int slot = slotOf(values[i]);
      if (slots[slot] == 0) {
        if (size == most) {
          return false;
        }
        distinct[size++] = values[i];
        slots[slot] = (short) size;
      }
    }
    return true;
  }

  /** Returns the values found, in ascending order, and writes the place there of each row's. */
  long[] rank(long[] values, int count, long[] ranks) {
    long[] sorted = Arrays.copyOf(distinct, size);
    Arrays.sort(sorted);
    int[] rankByPosition = new int[size + 1];
    for (int rank = 0; rank < size; rank++) {
      rankByPosition[slots[slotOf(sorted[rank])]] = rank;
    }
    for (int i = 0; i < count; i++) {
      ranks[i] = rankByPosition[slots[slotOf(values[i])]];
    }
    return sorted;
  }

  private int slotOf(long value) {
    int slot = (int) (((value ^ (value >>> 32)) * MIX) >>> 40) & mask;
    while (slots[slot] != 0 && distinct[slots[slot] - 1] != value) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private static int slotsFor(int values) {
    return 16 * Integer.highestOneBit(values | 1);
  }
}
