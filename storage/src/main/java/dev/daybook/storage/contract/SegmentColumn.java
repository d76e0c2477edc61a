package dev.daybook.storage.contract;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import org.jspecify.annotations.Nullable;

/**
 * One open column of a segment, safe to share between threads. Block {@code b} starts at row {@code
 * b * Batch.ROWS}.
 */
public interface SegmentColumn extends AutoCloseable {
  /**
   * Returns a bound below the block's values, in the form of a vector's longs. For text it is a
   * code of {@link #dictionary}, and means nothing without one. With only nulls it is above {@link
   * #max}.
   */
  long min(int block);

  long max(int block);

  boolean hasNulls(int block);

  /**
   * Returns the row at which a read from {@code firstRow} should stop, to take little memory. That
   * is the end of its block unless its texts are long, and may lie past the last row.
   */
  default int readEnd(int firstRow) {
    return (firstRow / Batch.ROWS + 1) * Batch.ROWS;
  }

  /** Returns the sorted dictionary of every vector read here, or null if not dictionary text. */
  @Nullable Dictionary dictionary();

  /** Lets the dictionary's memory go. If it is wanted again, an equal one may take its place. */
  default void releaseDictionary() {}

  /**
   * Returns the totals of an int or decimal column, deleted rows included, or null if none are
   * kept.
   */
  @Nullable Totals totals();

  /** Returns a reader for one thread. It allocates its buffers on first use. */
  ColumnReader newReader();

  @Override
  void close();
}
