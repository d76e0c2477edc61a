package dev.daybook.storage.internal.sort;

import dev.daybook.storage.internal.batch.Dictionary;
import dev.daybook.storage.internal.encoding.BitPacking;
import dev.daybook.storage.internal.encoding.Bounds;
import dev.daybook.storage.internal.merge.MergeSource;
import org.jspecify.annotations.Nullable;

/** One column of a {@link PackedRun}. It has no position, so it is its own cursor. */
final class PackedColumn implements MergeSource.Cursor {
  /** Stands for the ordering date, which the run's day directory holds. */
  static final PackedColumn ABSENT = new PackedColumn(new long[1], null, 1, Dictionary.EMPTY);

  private static final int OVERHEAD_BYTES = 96;

  private final byte[] bytes;
  private final int width;
  private final long base;
  private final boolean @Nullable [] nulls;
  private final Dictionary texts;

  /** Packs the values, and keeps the flags. */
  PackedColumn(long[] values, boolean @Nullable [] nulls, int count, Dictionary texts) {
    if (nulls != null) {
      Bounds.coverNulls(values, nulls, count);
    }
    Bounds bounds = Bounds.of(values, count);
    this.nulls = nulls;
    this.texts = texts;
    base = bounds.min();
    width = BitPacking.width(bounds.range());
    bytes = new byte[BitPacking.byteCount(count, width) + BitPacking.PADDING];
    BitPacking.pack(values, count, base, width, bytes);
  }

  long retainedBytes() {
    return (long) OVERHEAD_BYTES + bytes.length + (nulls == null ? 0 : nulls.length);
  }

  @Override
  public boolean copy(int firstRow, int count, long[] values, boolean[] flags, int at) {
    BitPacking.unpackFew(bytes, 0, width, base, firstRow, count, values, at);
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
