package dev.daybook.storage.internal.segment;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** A hash table from the {@link KeyHash} of inline rows to their numbers. One thread uses it. */
final class InlineKeys {
  private long[] hashes = new long[1];

  /** Each holds a row plus one, or zero. No more than half of them are used. */
  private int[] slots = new int[2];

  private int size;

  int size() {
    return size;
  }

  /** Adds the hash of the next row. */
  void add(long hash) {
    if (size == hashes.length) {
      hashes = Arrays.copyOf(hashes, 2 * size);
      slots = new int[4 * size];
      for (int row = 0; row < size; row++) {
        place(row);
      }
    }
    hashes[size] = hash;
    place(size++);
  }

  private void place(int row) {
    int slot = wrap(hashes[row]);
    while (slots[slot] != 0) {
      slot = wrap(slot + 1L);
    }
    slots[slot] = row + 1;
  }

  /** Returns the first of the first {@code rows} rows that has a hash and passes a test, or -1. */
  int find(long hash, int rows, IntPredicate test) {
    for (int slot = wrap(hash); slots[slot] != 0; slot = wrap(slot + 1L)) {
      int row = slots[slot] - 1;
      if (row < rows && hashes[row] == hash && test.test(row)) {
        return row;
      }
    }
    return -1;
  }

  private int wrap(long place) {
    return (int) place & (slots.length - 1);
  }
}
