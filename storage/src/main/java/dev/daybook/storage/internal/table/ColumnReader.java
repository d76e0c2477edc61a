package dev.daybook.storage.internal.table;

import dev.daybook.storage.internal.batch.Vector;

/**
 * Decodes rows of one block at a time, in any order. Each vector carries bounds, and is valid until
 * the next call.
 */
public interface ColumnReader {
  /** Reads {@code count} rows from {@code firstRow} on. They lie in one block. */
  Vector read(int firstRow, int count);

  /**
   * Reads only the rows {@code firstRow + offsets[i]}. They ascend, and lie in the block of {@code
   * firstRow}.
   */
  Vector read(int firstRow, int[] offsets, int count);
}
