package dev.daybook.query.internal.group;

import dev.daybook.storage.internal.batch.Vector;
import java.util.Arrays;

/** An array with a slot for every key that the ranges allow. */
final class DenseIndex implements KeyIndex {
  private final KeyList keys;
  private final long[] mins;
  private final int[] sizes;
  private final int[] strides;

  /** One more than the group of each key, or 0. */
  private final int[] slots;

  DenseIndex(KeyList keys, KeyRanges ranges, int width) {
    this.keys = keys;
    mins = new long[width];
    sizes = new int[width];
    strides = new int[width];
    int stride = 1;
    for (int part = width - 1; part >= 0; part--) {
      mins[part] = ranges.min(part);
      sizes[part] = (int) ranges.size(part);
      strides[part] = stride;
      stride *= sizes[part];
    }
    slots = new int[stride];
    for (int group = 0; group < keys.size(); group++) {
      int slot = 0;
      for (int part = 0; part < width; part++) {
        slot += (int) (keys.get(group, part) - mins[part]) * strides[part];
      }
      slots[slot] = group + 1;
    }
  }

  @Override
  public void assign(Vector[] parts, int rows, int[] groups) {
    long[][] kept = keys.admit(parts);
    // Sums wrap around and come out right, so the bases and the constant parts fold into one
    // number.
    int base = 0;
    int last = -1;
    boolean summed = false;
    for (int part = 0; part < parts.length; part++) {
      base -= (int) mins[part] * strides[part];
      if (parts[part].isConstant()) {
        base += (int) parts[part].min() * strides[part];
        continue;
      }
      if (last >= 0) {
        addOffsets(parts[last].values(), strides[last], summed, rows, groups);
        summed = true;
      }
      last = part;
    }
    long[] values = parts[Math.max(0, last)].values();
    int stride = last < 0 ? 0 : strides[last];
    int earlier = summed ? -1 : 0;
    for (int row = 0; row < rows; row++) {
      int slot = base + (groups[row] & earlier) + (int) values[row] * stride;
      int group = slots[slot] - 1;
      if (group < 0) {
        group = keys.add(kept, row);
        slots[slot] = group + 1;
      }
      groups[row] = group;
    }
  }

  private static void addOffsets(
      long[] values, int stride, boolean summed, int rows, int[] offsets) {
    int earlier = summed ? -1 : 0;
    for (int row = 0; row < rows; row++) {
      offsets[row] = (offsets[row] & earlier) + (int) values[row] * stride;
    }
  }

  @Override
  public void find(Vector[] parts, int rows, int[] groups) {
    Arrays.fill(groups, 0, rows, 0);
    for (int part = 0; part < parts.length; part++) {
      long[] values = parts[part].values();
      for (int row = 0; row < rows; row++) {
        long offset = values[row] - mins[part];
        groups[row] =
            groups[row] < 0 || offset < 0 || offset >= sizes[part]
                ? -1
                : groups[row] + (int) offset * strides[part];
      }
    }
    for (int row = 0; row < rows; row++) {
      groups[row] = groups[row] < 0 ? -1 : slots[groups[row]] - 1;
    }
  }

  @Override
  public long retainedBytes() {
    return 4L * slots.length;
  }
}
