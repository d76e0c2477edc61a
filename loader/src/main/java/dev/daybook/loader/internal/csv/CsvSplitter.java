package dev.daybook.loader.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.source.RowHandler;
import dev.daybook.loader.internal.text.Chunk;
import dev.daybook.loader.internal.text.RowSyntax;
import dev.daybook.loader.internal.text.TextRows;
import java.util.Arrays;
import java.util.List;

/** Splits chunks into batches: by {@link PlainSplitter} where it can, and else row by row. */
final class CsvSplitter implements RowSyntax.Splitter {
  /** Judges the last row of a file. */
  interface LastRow {
    boolean isTotals(long line, List<String> cells);
  }

  private final Layout layout;
  private final LastRow lastRow;
  private final TextRows rows;
  private final RowTokenizer tokenizer;
  private final PlainSplitter plain;

  /** The header as joined files repeat it, or nothing where a value could be the same. */
  private final byte[] header;

  private long line;

  CsvSplitter(Layout layout, LastRow lastRow) {
    this.layout = layout;
    this.lastRow = lastRow;
    String written = layout.header();
    header = written == null || layout.names().size() == 1 ? new byte[0] : written.getBytes(UTF_8);
    rows = new TextRows(layout.names().size(), layout.rows().input().size());
    tokenizer = new RowTokenizer(layout.dialect());
    plain = new PlainSplitter(layout.dialect(), rows);
  }

  @Override
  public void split(Chunk chunk, RowHandler handler) {
    int contentEnd = chunk.end;
    while (chunk.last && contentEnd > 0 && layout.dialect().isBlank(chunk.bytes[contentEnd - 1])) {
      contentEnd--;
    }
    chunk.clearScratch();
    line = chunk.firstLine;
    boolean tryPlain = !chunk.hasLoneReturns;
    int at = 0;
    while (at < chunk.end) {
      if (tryPlain) {
        int next = plain.split(chunk, at, contentEnd, line, rows);
        if (holdsHeader(chunk)) {
          rows.size = 0;
        } else {
          at = next;
          line += rows.size;
        }
      }
      if (rows.size == 0) {
        // Irregular rows seldom come alone, so trying again in this chunk would be wasted.
        tryPlain = false;
        at = splitByRow(chunk, at, contentEnd, handler);
      }
      rows.emit(chunk, handler);
    }
  }

  private int splitByRow(Chunk chunk, int start, int contentEnd, RowHandler handler) {
    int at = start;
    for (int read = 0; read < rows.capacity && at < chunk.end; read++) {
      int rowStart = at;
      at = tokenizer.read(chunk, rowStart);
      String fault =
          isHeader(chunk, rowStart, tokenizer.rowEnd)
              ? "the row repeats the header (to load several files, name each of them)"
              : tokenizer.fault;
      if (fault == null
          && (tokenizer.filledFields == 0
              || (chunk.last
                  && rowStart < contentEnd
                  && at >= contentEnd
                  && lastRow.isTotals(line, tokenizer.texts(chunk))))) {
        handler.skippedRow();
      } else if (fault == null && layout.accepts(tokenizer.fields, tokenizer.filledFields)) {
        keep(rowStart);
      } else {
        String reason = fault != null ? fault : layout.describeWidth(tokenizer.fields);
        handler.badRow(new BadRow(line, reason, chunk.text(rowStart, tokenizer.rowEnd)));
      }
      line += 1 + tokenizer.innerLines;
    }
    return at;
  }

  private boolean holdsHeader(Chunk chunk) {
    for (int row = 0; row < rows.size; row++) {
      if (isHeader(chunk, rows.rowStarts[row], rows.rowEnds[row])) {
        return true;
      }
    }
    return false;
  }

  private boolean isHeader(Chunk chunk, int start, int end) {
    return end - start == header.length
        && start < end
        && Arrays.equals(chunk.bytes, start, end, header, 0, header.length);
  }

  private void keep(int rowStart) {
    int row = rows.size++;
    Cells[] columns = rows.columns;
    for (int column = 0; column < columns.length; column++) {
      columns[column].starts[row] = tokenizer.starts[column];
      columns[column].ends[row] = tokenizer.ends[column];
    }
    rows.lines[row] = line;
    rows.rowStarts[row] = rowStart;
    rows.rowEnds[row] = tokenizer.rowEnd;
  }
}
