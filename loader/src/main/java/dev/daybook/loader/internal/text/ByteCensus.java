package dev.daybook.loader.internal.text;

import dev.daybook.core.simd.Words;
import java.util.Arrays;

/**
 * Counts the line ends of a text, and notes what kinds of byte it holds. It copies the text to
 * longs, since the compiler turns loops over those into vector instructions.
 */
final class ByteCensus {
  private static final int WINDOW_WORDS = 1024;

  /** The windows that a tally takes before it is read. Five bits count their line feeds. */
  private static final int MOST_WINDOWS = 16;

  private static final long COUNT_BITS = Words.repeat(0x1F);
  private static final long ONES = Words.repeat(1);
  private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

  /** Multiplying by this adds four shorts up in the highest. */
  private static final long ADD_SHORTS = 0x0001000100010001L;

  private final long[] words;
  private final long[] followers;

  /**
   * For each byte of a window, from the top down: a bit each for a high byte, a quote and a return,
   * then a count of line feeds. Adding up across a vector at every step would be slow.
   */
  private final long[] tally;

  private final long quotes;
  private int position;
  private int lineFeeds;
  private boolean hasHighBytes;
  private boolean hasQuotes;
  private int loneReturns;

  ByteCensus(int quote, int usualLength) {
    words = new long[Math.min(WINDOW_WORDS, usualLength / Long.BYTES + 1)];
    followers = new long[words.length];
    tally = new long[words.length];
    quotes = Words.repeat(quote);
  }

  void restart() {
    position = 0;
    lineFeeds = 0;
    hasHighBytes = false;
    hasQuotes = false;
    loneReturns = 0;
  }

  /**
   * Looks at most of the new bytes of a text that is still arriving, while they are in the cache.
   */
  void advance(byte[] bytes, int end) {
    int stretch = MOST_WINDOWS * words.length;
    while (position + stretch * Long.BYTES < end) {
      take(bytes, stretch);
    }
  }

  /** Looks at the rest of the text, which sixteen zeros follow. */
  void finish(byte[] bytes, int end) {
    advance(bytes, end);
    take(bytes, (end - position + 7) / Long.BYTES);
  }

  private void take(byte[] bytes, int wordCount) {
    for (int done = 0; done < wordCount; done += words.length) {
      int count = Math.min(words.length, wordCount - done);
      Words.copy(bytes, position + done * Long.BYTES, words, count);
      tallyFeedsAndHighBytes(words, count, tally);
      tallyQuotesAndReturns(words, count, quotes, tally);
    }
    long kinds = readTally();
    hasHighBytes |= (kinds & Words.HIGH_BITS) != 0;
    hasQuotes |= (kinds & (Words.HIGH_BITS >>> 1)) != 0;
    for (int done = 0;
        (kinds & (Words.HIGH_BITS >>> 2)) != 0 && done < wordCount;
        done += words.length) {
      int count = Math.min(words.length, wordCount - done);
      Words.copy(bytes, position + done * Long.BYTES, words, count);
      Words.copy(bytes, position + done * Long.BYTES + 1, followers, count);
      loneReturns += addShorts(loneReturnsByShort(words, followers, count));
    }
    position += wordCount * Long.BYTES;
  }

  /** Counts the line feeds of the tally and clears it. Returns the union of its words. */
  private long readTally() {
    long union = 0;
    for (long word : tally) {
      union |= word;
      lineFeeds += (int) (((word & COUNT_BITS) * ONES) >>> 56);
    }
    Arrays.fill(tally, 0);
    return union;
  }

  int lineFeeds() {
    return lineFeeds;
  }

  boolean hasHighBytes() {
    return hasHighBytes;
  }

  boolean hasQuotes() {
    return hasQuotes;
  }

  /** Returns the carriage returns that have no line feed after them. */
  int loneReturns() {
    return loneReturns;
  }

  private static int addShorts(long sums) {
    return (int) ((sums * ADD_SHORTS) >>> 48);
  }

  private static void tallyFeedsAndHighBytes(long[] words, int count, long[] tally) {
    for (int i = 0; i < count; i++) {
      long word = words[i];
      tally[i] =
          (tally[i] + (Words.matches(word, ByteSearch.LINE_FEEDS) >>> 7))
              | (word & Words.HIGH_BITS);
    }
  }

  private static void tallyQuotesAndReturns(long[] words, int count, long quotes, long[] tally) {
    for (int i = 0; i < count; i++) {
      long word = words[i];
      tally[i] |= (anyZero(word ^ quotes) >>> 1) | (anyZero(word ^ ByteSearch.RETURNS) >>> 2);
    }
  }

  /** Returns some high bits if a byte is zero. Any more work would not be vectorised. */
  private static long anyZero(long word) {
    return (word - ONES) & ~word & Words.HIGH_BITS;
  }

  private static long loneReturnsByShort(long[] words, long[] followers, int count) {
    long sums = 0;
    for (int i = 0; i < count; i++) {
      long lone =
          (Words.matches(words[i], ByteSearch.RETURNS)
                  & ~Words.matches(followers[i], ByteSearch.LINE_FEEDS))
              >>> 7;
      sums += (lone + (lone >>> 8)) & EVEN_BYTES;
    }
    return sums;
  }
}
