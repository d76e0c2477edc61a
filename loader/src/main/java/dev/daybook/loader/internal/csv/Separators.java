package dev.daybook.loader.internal.csv;

import dev.daybook.loader.internal.text.ByteSearch;
import dev.daybook.loader.internal.text.Chunk;
import dev.daybook.storage.internal.kernel.Words;

/** Lists the delimiters and line feeds of some rows, 64 bytes at a step. */
final class Separators {
  /** Multiplying by this gathers the high bit of each byte into the top byte. */
  private static final long GATHER = 0x0002040810204081L;

  private static final int STEP = 64;

  /** The position before the rows, then that of each separator. */
  final int[] positions;

  private final long delimiters;
  private final long quotes;
  private int scanEnd;
  private int quotesScanned;

  /** All ones between an odd quote and the next. */
  private long inQuotes;

  Separators(Dialect dialect, int capacity) {
    delimiters = ByteSearch.repeat(dialect.delimiter());
    quotes = ByteSearch.repeat(dialect.quote());
    positions = new int[capacity + 2 * STEP];
  }

  /**
   * Lists separators before {@code limit} until there are enough, and returns their number. A
   * delimiter after an odd number of quotes is none.
   */
  int find(Chunk chunk, int start, int limit, int wanted) {
    byte[] bytes = chunk.bytes;
    boolean quoted = chunk.hasQuotes;
    positions[0] = start - 1;
    quotesScanned = 0;
    inQuotes = 0;
    int count = 1;
    int at = start;
    for (; at < limit && count <= wanted; at += STEP) {
      count = add(quoted ? bitsOutsideQuotes(bytes, at) : bits(bytes, at), at, count);
    }
    scanEnd = at;
    while (count > 1 && positions[count - 1] >= limit) {
      count--;
    }
    return count - 1;
  }

  /** Returns the quotes from the start of the rows up to a position among them. */
  int quotesBefore(byte[] bytes, int position) {
    int count = quotesScanned;
    for (int at = position; (at = ByteSearch.indexOf(bytes, at, scanEnd, quotes)) < scanEnd; at++) {
      count--;
    }
    return count;
  }

  private int add(long separatorBits, int at, int count) {
    int[] found = positions;
    long bits = separatorBits;
    int index = count;
    // Writing a few too many costs less than a loop whose length cannot be predicted.
    do {
      found[index] = at + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      found[index + 1] = at + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      found[index + 2] = at + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      found[index + 3] = at + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
      index += 4;
    } while (bits != 0);
    return count + Long.bitCount(separatorBits);
  }

  private long bits(byte[] bytes, int at) {
    long bits = 0;
    for (int offset = 0; offset < STEP; offset += 8) {
      long word = Words.get(bytes, at + offset);
      bits |=
          gather(
                  ByteSearch.matches(word, delimiters)
                      | ByteSearch.matches(word, ByteSearch.LINE_FEEDS))
              << offset;
    }
    return bits;
  }

  private long bitsOutsideQuotes(byte[] bytes, int at) {
    long separators = 0;
    long quoteOrFeed = 0;
    for (int offset = 0; offset < STEP; offset += 8) {
      long word = Words.get(bytes, at + offset);
      long feeds = ByteSearch.matches(word, ByteSearch.LINE_FEEDS);
      separators |= gather(ByteSearch.matches(word, delimiters) | feeds) << offset;
      quoteOrFeed |= gather(ByteSearch.matches(word, quotes) | feeds) << offset;
    }
    long quoteBits = quoteOrFeed & ~separators;
    quotesScanned += Long.bitCount(quoteBits);
    long inside = quoteBits;
    for (int shift = 1; shift < STEP; shift *= 2) {
      inside ^= inside << shift;
    }
    inside ^= inQuotes;
    inQuotes = inside >> 63;
    return separators & (~inside | quoteOrFeed);
  }

  private static long gather(long highBits) {
    return (highBits * GATHER) >>> 56;
  }
}
