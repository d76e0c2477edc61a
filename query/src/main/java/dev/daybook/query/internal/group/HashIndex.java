package dev.daybook.query.internal.group;

import dev.daybook.query.internal.kernel.Scratch;
import dev.daybook.storage.internal.batch.Vector;
import java.util.Arrays;

/** An open hash table. A slot holds a key's hash above one more than its group, or 0. */
final class HashIndex implements KeyIndex {
  private static final long MIX = 0x9E3779B97F4A7C15L;

  private final KeyList keys;
  private final Scratch scratch = new Scratch();
  private long[] slots;

  HashIndex(KeyList keys, int width) {
    this.keys = keys;
    slots = new long[Integer.highestOneBit(Math.max(16, keys.size())) * 4];
    for (int group = 0; group < keys.size(); group++) {
      int hash = 0;
      for (int part = 0; part < width; part++) {
        hash += hash(keys.get(group, part), part);
      }
      place(((long) hash << 32) | (group + 1L));
    }
  }

  @Override
  public void assign(Vector[] parts, int rows, int[] groups) {
    long[][] kept = keys.admit(parts);
    while (2L * (keys.size() + rows) > slots.length) {
      grow();
    }
    int[] hashes = scratch.ints(rows);
    hash(parts, rows, hashes);
    guess(hashes, rows, groups);
    keys.rejectOthers(groups, kept, rows);
    for (int row = 0; row < rows; row++) {
      if (groups[row] < 0) {
        int slot = probe(hashes[row], kept, row);
        if (slots[slot] == 0) {
          slots[slot] = ((long) hashes[row] << 32) | (keys.add(kept, row) + 1L);
        }
        groups[row] = (int) slots[slot] - 1;
      }
    }
  }

  /**
   * Writes the group in each row's first slot if the hashes agree, or else -1. With no branch, the
   * cache misses of many rows overlap.
   */
  private void guess(int[] hashes, int rows, int[] groups) {
    long[] table = slots;
    for (int row = 0; row < rows; row++) {
      long found = table[hashes[row] & (table.length - 1)];
      int difference = (int) (found >>> 32) ^ hashes[row];
      groups[row] = ((int) found - 1) | ((difference | -difference) >> 31);
    }
  }

  @Override
  public void find(Vector[] parts, int rows, int[] groups) {
    long[][] kept = keys.kept(parts);
    hash(parts, rows, groups);
    for (int row = 0; row < rows; row++) {
      groups[row] = (int) slots[probe(groups[row], kept, row)] - 1;
    }
    for (int part = 0; part < parts.length; part++) {
      for (int row = 0; !keys.keeps(part) && row < rows; row++) {
        groups[row] = parts[part].values()[row] == 0 ? groups[row] : -1;
      }
    }
  }

  @Override
  public long retainedBytes() {
    return 8L * slots.length;
  }

  /** Returns the slot that holds a row's key, or the empty one where it belongs. */
  private int probe(int hash, long[][] kept, int row) {
    int slot = hash & (slots.length - 1);
    for (long found; (found = slots[slot]) != 0; slot = (slot + 1) & (slots.length - 1)) {
      if ((int) (found >>> 32) == hash && keys.matches((int) found - 1, kept, row)) {
        break;
      }
    }
    return slot;
  }

  private static void hash(Vector[] parts, int rows, int[] hashes) {
    int constant = 0;
    for (int part = 0; part < parts.length; part++) {
      constant += parts[part].isConstant() ? hash(parts[part].min(), part) : 0;
    }
    Arrays.fill(hashes, 0, rows, constant);
    for (int part = 0; part < parts.length; part++) {
      if (!parts[part].isConstant()) {
        long[] values = parts[part].values();
        for (int row = 0; row < rows; row++) {
          hashes[row] += hash(values[row], part);
        }
      }
    }
  }

  private static int hash(long value, int part) {
    long mixed = (value + part * MIX) * MIX;
    return (int) (((mixed ^ (mixed >>> 32)) * MIX) >>> 32);
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long entry : old) {
      if (entry != 0) {
        place(entry);
      }
    }
  }

  private void place(long entry) {
    int slot = (int) (entry >>> 32) & (slots.length - 1);
    while (slots[slot] != 0) {
      slot = (slot + 1) & (slots.length - 1);
    }
    slots[slot] = entry;
  }
}
