package dev.daybook.loader.internal.source;

/** One reading of a file. Its pieces are numbered from 0, in the file's order. */
public interface Pass extends AutoCloseable {
  int END = -1;

  /** One thread's share of the pass. */
  interface Reader {
    /** Claims the next piece, and returns its number or {@link #END}. */
    int claim();

    /** Reads the piece last claimed. */
    void read(RowHandler handler);
  }

  Reader newReader();

  /** Returns whether every piece has been claimed. */
  boolean isExhausted();

  /** Returns the share of the file that has been claimed, from 0 to 1. */
  double progress();

  @Override
  void close();
}
