package dev.daybook.loader.internal.csv;

import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.text.TextRows;
import dev.daybook.loader.internal.text.Words;
import dev.daybook.query.internal.spelling.Spaces;

/**
 * Splits rows that have no quotes, a batch at a time: first it lists every separator, 64 bytes at a
 * step, and then it deals them out column by column. {@link RowTokenizer} is its plain twin.
 */
final class PlainSplitter {
  /** Multiplying by this gathers the low bit of each byte into the top byte. */
  private static final long GATHER = 0x0102040810204080L;

  private static final int STEP = 64;

  private final byte delimiter;
  private final long delimiters;
  private final int width;

  /** The position before the batch, then that of each delimiter and line feed. */
  private final int[] separators;

  PlainSplitter(char delimiter, TextRows rows) {
    this.delimiter = (byte) delimiter;
    delimiters = Words.repeat(delimiter);
    width = rows.columns.length;
    separators = new int[rows.capacity * width + 2 * STEP];
  }

  /**
   * Fills an empty batch with rows that end before {@code limit}, and returns the position after
   * them. If one is blank or of another width, the batch stays empty.
   */
  int split(byte[] bytes, int start, int limit, long firstLine, TextRows rows) {
    int count =
        Math.min(rows.capacity, findSeparators(bytes, start, limit, rows.capacity * width) / width);
    for (int column = 0; column < width; column++) {
      if (!deal(bytes, column, count, rows.columns[column])) {
        return start;
      }
    }
    Cells first = rows.columns[0];
    for (int row = 0; row < count; row++) {
      if (first.starts[row] == first.ends[row] && isBlank(rows, row)) {
        return start;
      }
      int lineFeed = separators[(row + 1) * width];
      rows.lines[row] = firstLine + row;
      rows.rowStarts[row] = separators[row * width] + 1;
      rows.rowEnds[row] = lineFeed > 0 && bytes[lineFeed - 1] == '\r' ? lineFeed - 1 : lineFeed;
    }
    rows.size = count;
    return separators[count * width] + 1;
  }

  private int findSeparators(byte[] bytes, int start, int limit, int wanted) {
    int[] found = separators;
    found[0] = start - 1;
    int count = 1;
    for (int at = start; at < limit && count <= wanted; at += STEP) {
      long bits = separatorBits(bytes, at);
      int next = count + Long.bitCount(bits);
      // Writing a few too many costs less than a loop whose length cannot be predicted.
      do {
        found[count] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        found[count + 1] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        found[count + 2] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        found[count + 3] = at + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
        count += 4;
      } while (bits != 0);
      count = next;
    }
    while (count > 1 && found[count - 1] >= limit) {
      count--;
    }
    return count - 1;
  }

  /** Returns a bit for each of 64 bytes, set if it is a delimiter or a line feed. */
  private long separatorBits(byte[] bytes, int at) {
    long bits = 0;
    for (int offset = 0; offset < STEP; offset += 8) {
      long word = Words.at(bytes, at + offset);
      long matches = Words.matches(word, delimiters) | Words.matches(word, Words.LINE_FEEDS);
      bits |= (((matches >>> 7) * GATHER) >>> 56) << offset;
    }
    return bits;
  }

  /** Fills one column, and returns whether the right separator ends each of its cells. */
  private boolean deal(byte[] bytes, int column, int count, Cells cells) {
    boolean last = column == width - 1;
    int expected = last ? '\n' : delimiter;
    int[] starts = cells.starts;
    int[] ends = cells.ends;
    int wrong = 0;
    for (int row = 0, index = column; row < count; row++, index += width) {
      int start = separators[index] + 1;
      int end = separators[index + 1];
      wrong |= bytes[end] ^ expected;
      if (start < end && (bytes[start] <= ' ' || bytes[end - 1] <= ' ')) {
        end -= bytes[end - 1] == '\r' ? 1 : 0;
        start = Spaces.skip(bytes, start, end);
        end = Spaces.skipBack(bytes, start, end);
      }
      starts[row] = start;
      ends[row] = end;
    }
    return wrong == 0;
  }

  private static boolean isBlank(TextRows rows, int row) {
    for (Cells cells : rows.columns) {
      if (cells.starts[row] < cells.ends[row]) {
        return false;
      }
    }
    return true;
  }
}
