package dev.daybook.loader.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
/** One column of a batch as ranges of valid UTF-8 in NFC. An empty range is a missing value. */
public final class Cells {
  /** The bytes that follow the last range, so that a reader may load whole words. */
  public static final int PADDING = 64;

  public byte[] bytes = new byte[PADDING];
  public final int[] starts;
  public final int[] ends;

  public Cells(int capacity) {
    starts = new int[capacity];
    ends = new int[capacity];
  }

  public String text(int row) {
    return new String(bytes, starts[row], ends[row] - starts[row], UTF_8);
  }
}
