package dev.daybook.loader.internal.csv;

import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.source.RowHandler;
import dev.daybook.loader.internal.text.Chunk;
import dev.daybook.loader.internal.text.RowSyntax;
import dev.daybook.loader.internal.text.TextRows;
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
  private long line;

  CsvSplitter(Layout layout, LastRow lastRow) {
    this.layout = layout;
    this.lastRow = lastRow;
    rows = new TextRows(layout.names().size(), layout.rows().input().size());
    tokenizer = new RowTokenizer(layout.dialect());
    plain = new PlainSplitter(layout.dialect().delimiter(), rows);
  }

  @Override
  public void split(Chunk chunk, RowHandler handler) {
    int contentEnd = chunk.end;
    while (chunk.last && contentEnd > 0 && layout.dialect().isBlank(chunk.bytes[contentEnd - 1])) {
      contentEnd--;
    }
    chunk.clearScratch();
    line = chunk.firstLine;
    boolean simple = !chunk.hasQuotes && !chunk.hasLoneReturns;
    int at = 0;
    while (at < chunk.end) {
      if (simple) {
        at = plain.split(chunk.bytes, at, contentEnd, line, rows);
        line += rows.size;
      }
      if (rows.size == 0) {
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
      String fault = tokenizer.fault;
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
