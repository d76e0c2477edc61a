package dev.daybook.loader.internal.text;

import dev.daybook.storage.internal.kernel.Words;

/** Searches bytes eight at a time. An array must extend seven bytes past the range searched. */
public final class ByteSearch {
  public static final long HIGH_BITS = 0x8080808080808080L;
  public static final long LINE_FEEDS = repeat('\n');
  public static final long RETURNS = repeat('\r');

  private static final long LOW_BITS = ~HIGH_BITS;

  private ByteSearch() {}

  public static long repeat(int character) {
    return (character & 0xFFL) * 0x0101010101010101L;
  }

  /** Returns the high bit of each byte that equals the pattern's. */
  public static long matches(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & LOW_BITS) + LOW_BITS) | difference) & HIGH_BITS;
  }

  /** Returns the first position of the pattern's byte, or {@code end}. */
  public static int indexOf(byte[] bytes, int start, int end, long pattern) {
    for (int at = start; at < end; at += 8) {
      long found = matches(Words.get(bytes, at), pattern);
      if (found != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return end;
  }

  /** Returns the first position of a line end or the pattern's byte, or {@code end}. */
  public static int indexOfLineEndOr(byte[] bytes, int start, int end, long pattern) {
    for (int at = start; at < end; at += 8) {
      long word = Words.get(bytes, at);
      long found = matches(word, pattern) | matches(word, LINE_FEEDS) | matches(word, RETURNS);
      if (found != 0) {
        return Math.min(end, at + (Long.numberOfTrailingZeros(found) >>> 3));
      }
    }
    return end;
  }
}
