package dev.daybook.loader.internal.text;

import dev.daybook.loader.internal.option.LoadOptions;
import dev.daybook.loader.internal.source.RowHandler;

/** What a format of text must say for its rows to be read side by side. */
public interface RowSyntax {
  /** Cuts chunks into rows, on one thread. */
  interface Splitter {
    void split(Chunk chunk, RowHandler handler);
  }

  /** Returns the byte that may hide a line end in a cell, or {@link LoadOptions#NO_QUOTE}. */
  int quote();

  /** Returns whether a row made of only such bytes is blank. */
  boolean isBlank(byte character);

  /**
   * Returns the end of the last whole row that ends by {@code limit}, or 0.
   *
   * @param filled the end of the bytes at hand, past the limit
   * @param noMore whether the buffer cannot grow, so that an open quote counts as never closed
   */
  default int lastRowEnd(byte[] bytes, int limit, int filled, boolean noMore) {
    return Math.max(0, Lines.lastStart(bytes, 0, limit));
  }

  Splitter newSplitter();
}
