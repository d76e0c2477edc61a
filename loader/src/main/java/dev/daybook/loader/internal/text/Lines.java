package dev.daybook.loader.internal.text;

/** Finds line ends: a line feed, a carriage return, or the two together. */
public final class Lines {
  private Lines() {}

  public static boolean isEnd(byte character) {
    return character == '\n' || character == '\r';
  }

  /** Returns the position of the first line end, or {@code end}. */
  public static int endFrom(byte[] bytes, int start, int end) {
    return ByteSearch.indexOfLineEndOr(bytes, start, end, ByteSearch.LINE_FEEDS);
  }

  /** Returns the position after the line end that starts here. */
  public static int after(byte[] bytes, int lineEnd, int end) {
    boolean pair = lineEnd + 1 < end && bytes[lineEnd] == '\r' && bytes[lineEnd + 1] == '\n';
    return Math.min(end, lineEnd + (pair ? 2 : 1));
  }

  /**
   * Returns the position after the last line end in the range, or -1. It may look at {@code end}.
   */
  public static int lastStart(byte[] bytes, int start, int end) {
    for (int at = end - 1; at >= start; at--) {
      if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
        return at + 1;
      }
    }
    return -1;
  }

  public static int count(byte[] bytes, int start, int end) {
    int lines = 0;
    for (int at = endFrom(bytes, start, end);
        at < end;
        at = endFrom(bytes, after(bytes, at, end), end)) {
      lines++;
    }
    return lines;
  }
}
