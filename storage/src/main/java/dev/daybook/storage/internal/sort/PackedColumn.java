package dev.daybook.storage.internal.sort;

import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.simd.Words;
import dev.daybook.storage.internal.encoding.BitPacking;
import dev.daybook.storage.internal.encoding.Bounds;
import dev.daybook.storage.internal.merge.MergeSource;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link PackedRun}, in whole bytes a value, which are quicker to write and read
 * than bits. It has no position, so it is its own cursor.
 */
final class PackedColumn implements MergeSource.Cursor {
  /** Stands for the ordering date, which the run's day directory holds. */
  static final PackedColumn ABSENT =
      new PackedColumn(new long[1], null, new int[1], 1, Dictionary.EMPTY);

  private static final int OVERHEAD_BYTES = 96;

  private final byte[] bytes;
  private final int valueBytes;
  private final long base;
  private final boolean @Nullable [] nulls;
  private final Dictionary texts;

  /** Packs the listed rows, in that order. It overwrites the values of null rows. */
  PackedColumn(long[] values, boolean @Nullable [] nulls, int[] rows, int count, Dictionary texts) {
    if (nulls != null) {
      Bounds.coverNulls(values, nulls, count);
    }
    // This pass also brings the values into the cache, for the gathering that follows.
    Bounds bounds = Bounds.of(values, count);
    this.nulls = nulls == null ? null : gather(nulls, rows, count);
    this.texts = texts;
    base = bounds.min();
    valueBytes = BitPacking.byteCount(1, BitPacking.width(bounds.range()));
    bytes = pack(values, rows, count, base, valueBytes);
  }

  private static byte[] pack(long[] values, int[] rows, int count, long base, int valueBytes) {
    byte[] packed = new byte[count * valueBytes + Long.BYTES];
    for (int i = 0, at = 0; i < count; i++, at += valueBytes) {
      Words.set(packed, at, values[rows[i]] - base);
    }
    return packed;
  }

  private static boolean[] gather(boolean[] flags, int[] rows, int count) {
    boolean[] gathered = new boolean[count];
    for (int i = 0; i < count; i++) {
      gathered[i] = flags[rows[i]];
    }
    return gathered;
  }

  long retainedBytes() {
    return (long) OVERHEAD_BYTES + bytes.length + (nulls == null ? 0 : nulls.length);
  }

  @Override
  public boolean copy(int firstRow, int count, int shift, long[] values, boolean[] flags, int at) {
    long mask = valueBytes == Long.BYTES ? -1 : (1L << (Byte.SIZE * valueBytes)) - 1;
    long least = base + shift;
    for (int i = 0, from = firstRow * valueBytes; i < count; i++, from += valueBytes) {
      values[at + i] = least + (Words.get(bytes, from) & mask);
    }
    if (nulls != null) {
      System.arraycopy(nulls, firstRow, flags, at, count);
    }
    return nulls != null;
  }

  @Override
  public @Nullable Dictionary dictionary() {
    return texts.lineage() == null ? null : texts;
  }

  @Override
  public Dictionary texts() {
    return texts;
  }

  @Override
  public void close() {}
}
