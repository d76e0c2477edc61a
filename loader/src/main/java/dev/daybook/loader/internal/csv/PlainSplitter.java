package dev.daybook.loader.internal.csv;

import dev.daybook.core.simd.Words;
import dev.daybook.core.spelling.Spaces;
import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.text.ByteSearch;
import dev.daybook.loader.internal.text.Chunk;
import dev.daybook.loader.internal.text.TextRows;

/**
 * Splits regular rows a batch at a time, by dealing out their {@link Separators} column by column.
 * A regular row has every column, one line, and quotes only around a field or doubled inside it.
 * {@link RowTokenizer} is its plain twin.
 */
final class PlainSplitter {
  private static final int IRREGULAR = -1;

  /** Masks of a word that starts one byte before a separator. */
  private static final long BYTE_BEFORE = 0x80;

  private static final long SEPARATOR = 0xFF00;
  private static final long BYTE_AFTER = 0x800000;

  private final Dialect dialect;
  private final int width;
  private final Separators separators;
  private final long[] faults;

  PlainSplitter(Dialect dialect, TextRows rows) {
    this.dialect = dialect;
    width = rows.columns.length;
    faults = new long[width];
    separators = new Separators(dialect, rows.capacity * width);
  }

  /**
   * Fills an empty batch with rows that end before {@code limit}, and returns the position after
   * them. If one is blank or irregular, the batch stays empty.
   */
  int split(Chunk chunk, int start, int limit, long firstLine, TextRows rows) {
    int count =
        Math.min(
            rows.capacity, separators.find(chunk, start, limit, rows.capacity * width) / width);
    int end = separators.positions[count * width] + 1;
    int quotesLeft = chunk.hasQuotes ? separators.quotesBefore(chunk.bytes, end) : 0;
    if (separators.positions[1] == 0) {
      return start; // No byte comes before this separator.
    }
    for (int column = 0; column < width; column++) {
      faults[column] = deal(chunk, column, count, rows.columns[column]);
      if ((faults[column] & SEPARATOR) != 0) {
        return start;
      }
    }
    for (int column = 0; column < width; column++) {
      if (mayNeedTrimming(chunk, start, column)) {
        quotesLeft -= 2 * trim(chunk, count, rows.columns[column]);
      }
    }
    for (int column = width - 1; column >= 0 && quotesLeft > 0; column--) {
      int doubled = undouble(chunk, column, count, rows.columns[column]);
      if (doubled == IRREGULAR) {
        return start;
      }
      quotesLeft -= 2 * doubled;
    }
    if (quotesLeft > 0 || !placeRows(chunk.bytes, count, firstLine, rows)) {
      return start;
    }
    rows.size = count;
    return end;
  }

  /**
   * Fills one column, and looks at the three bytes around the end of each cell. Returns which of
   * them were ever amiss: the wrong separator, or a byte beside it that may need trimming.
   */
  private long deal(Chunk chunk, int column, int count, Cells cells) {
    byte[] bytes = chunk.bytes;
    int[] positions = separators.positions;
    int[] starts = cells.starts;
    int[] ends = cells.ends;
    long expected = (long) (column == width - 1 ? '\n' : dialect.delimiter()) << Byte.SIZE;
    // Adding this sets the high bit of an ASCII byte that comes after the space and the quote.
    long raise = (0x7F - Math.max(' ', chunk.hasQuotes ? dialect.quote() : 0)) * 0x10001L;
    long unexpected = 0;
    long raised = -1;
    for (int row = 0, index = column; row < count; row++, index += width) {
      int end = positions[index + 1];
      starts[row] = positions[index] + 1;
      ends[row] = end;
      long around = Words.get(bytes, end - 1);
      unexpected |= around ^ expected;
      raised &= around + raise;
    }
    return (unexpected & (SEPARATOR | BYTE_BEFORE | BYTE_AFTER))
        | (~raised & (BYTE_BEFORE | BYTE_AFTER));
  }

  private boolean mayNeedTrimming(Chunk chunk, int start, int column) {
    return (column == 0 && (chunk.bytes[start] <= ' ' || dialect.isQuote(chunk.bytes[start])))
        || (faults[column] & BYTE_BEFORE) != 0
        || (faults[Math.floorMod(column - 1, width)] & BYTE_AFTER) != 0;
  }

  /** Takes quotes or spaces off the cells of a column, and returns how many were in quotes. */
  private int trim(Chunk chunk, int count, Cells cells) {
    byte[] bytes = chunk.bytes;
    int[] starts = cells.starts;
    int[] ends = cells.ends;
    int quote = dialect.quote();
    boolean mayBeQuoted = chunk.hasQuotes;
    int quoted = 0;
    for (int row = 0; row < count; row++) {
      int start = starts[row];
      int end = ends[row];
      if (start < end) {
        end -= bytes[end - 1] == '\r' ? 1 : 0;
        if (mayBeQuoted && bytes[start] == quote && start + 1 < end && bytes[end - 1] == quote) {
          start++;
          end--;
          quoted++;
        } else if (start < end && (bytes[start] <= ' ' || bytes[end - 1] <= ' ')) {
          start = Spaces.skip(bytes, start, end);
          end = Spaces.skipBack(bytes, start, end);
        }
        starts[row] = start;
        ends[row] = end;
      }
    }
    return quoted;
  }

  /** Moves cells that hold doubled quotes to scratch space, and returns the number of pairs. */
  private int undouble(Chunk chunk, int column, int count, Cells cells) {
    long quotes = Words.repeat(dialect.quote());
    int pairs = 0;
    for (int row = 0; row < count; row++) {
      int start = cells.starts[row];
      int end = cells.ends[row];
      if (ByteSearch.indexOf(chunk.bytes, start, end, quotes) < end) {
        int open = separators.positions[row * width + column] + 1;
        if (open == start
            || !dialect.isQuote(chunk.bytes[open])
            || dialect.closingQuote(chunk.bytes, open, chunk.end) != end) {
          return IRREGULAR;
        }
        cells.starts[row] = chunk.scratchEnd();
        cells.ends[row] = dialect.appendUndoubled(chunk, start, end);
        pairs += (end - start) - (cells.ends[row] - cells.starts[row]);
        if (dialect.isWrapped(chunk.bytes, cells.starts[row], cells.ends[row])) {
          cells.starts[row] += 2;
          cells.ends[row]--;
        }
      }
    }
    return pairs;
  }

  /** Notes where each row lies, and returns false if one is blank. */
  private boolean placeRows(byte[] bytes, int count, long firstLine, TextRows rows) {
    int[] positions = separators.positions;
    Cells first = rows.columns[0];
    for (int row = 0; row < count; row++) {
      if (first.starts[row] == first.ends[row] && isBlank(rows, row)) {
        return false;
      }
      int lineFeed = positions[(row + 1) * width];
      rows.lines[row] = firstLine + row;
      rows.rowStarts[row] = positions[row * width] + 1;
      rows.rowEnds[row] = lineFeed > 0 && bytes[lineFeed - 1] == '\r' ? lineFeed - 1 : lineFeed;
    }
    return true;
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
