package dev.daybook.loader.internal.csv;

import dev.daybook.core.simd.Words;
import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.source.RowHandler;
import dev.daybook.loader.internal.text.ByteSearch;
import dev.daybook.loader.internal.text.Chunk;
import dev.daybook.loader.internal.text.RowSyntax;
import dev.daybook.loader.internal.text.TextRows;
import java.util.List;

/** Splits chunks into batches: by {@link PlainSplitter} where it can, and else row by row. */
final class CsvSplitter implements RowSyntax.Splitter {
  /** Judges the last rows of a file. */
  interface Footer {
    long NONE = Long.MAX_VALUE;

    /** Returns the line from which on the rows hold no records, or {@link #NONE}. */
    long firstLine(List<SampleRow> lastRows);
  }

  private final CsvSyntax syntax;
  private final Layout layout;
  private final StrayRows strays;
  private final TextRows rows;
  private final RowTokenizer tokenizer;
  private final PlainSplitter plain;

  private long line;

  /** Where the rows start that the footer has yet to judge. */
  private int tail;

  private long footerLine;

  CsvSplitter(CsvSyntax syntax) {
    this.syntax = syntax;
    layout = syntax.layout();
    strays = syntax.strays();

    rows = new TextRows(layout.names().size(), layout.rows().input().size());
    tokenizer = new RowTokenizer(layout.dialect());
    plain = new PlainSplitter(layout.dialect(), rows);
  }

  @Override
  public void split(Chunk chunk, RowHandler handler) {
    tail = chunk.last ? syntax.tailStart(chunk.bytes, chunk.end) : chunk.end;
    footerLine = Footer.NONE;
    chunk.clearScratch();
    line = chunk.firstLine;
    boolean tryPlain = !chunk.hasLoneReturns && !holdsEscape(chunk);
    int at = 0;
    while (at < chunk.end) {
      if (tryPlain) {
        int next = plain.split(chunk, at, tail, line, rows);
        if (holdsHeader(chunk)) {
          rows.size = 0;
        } else {
          at = next;
          line += rows.size;
        }
      }
      if (rows.size == 0) {
        // Irregular rows seldom come alone, so only a chunk's first are given a second chance.
        tryPlain &= at == 0;
        at = splitByRow(chunk, at, handler);
      }
      rows.emit(chunk, handler);
    }
  }

  private int splitByRow(Chunk chunk, int start, RowHandler handler) {
    int at = start;
    for (int read = 0; read < rows.capacity && at < chunk.end; read++) {
      int rowStart = at;
      at = tokenizer.read(chunk, rowStart);
      if (at > tail) {
        footerLine =
            syntax.footer().firstLine(SampleRow.readFrom(chunk, rowStart, line, layout.dialect()));
        tail = chunk.end;
      }
      if (line >= footerLine || (tokenizer.fault == null && tokenizer.filledFields == 0)) {
        handler.skippedRow();
      } else if (isHeader(chunk)) {
        strays.noteHeader(line);
        handler.skippedRow();
      } else {
        keepOrRefuse(chunk, rowStart, handler);
      }
      line += 1 + tokenizer.innerLines;
    }
    return at;
  }

  private void keepOrRefuse(Chunk chunk, int rowStart, RowHandler handler) {
    boolean swallows =
        tokenizer.innerLines > 0
            && strays.inspectLines(line, chunk.text(rowStart, tokenizer.rowEnd));
    if (tokenizer.fault == null && layout.accepts(tokenizer.fields, tokenizer.filledFields)) {
      keep(rowStart);
      return;
    }
    String text = chunk.text(rowStart, tokenizer.rowEnd);
    String reason =
        tokenizer.fault != null ? tokenizer.fault : layout.describeWidth(tokenizer.fields);
    if (!layout.dialect().hasEscape()
        && (text.contains("\\\"") || text.contains("\\" + layout.dialect().delimiter()))) {
      reason += " (if a backslash escapes the character after it, pass --escape '\\')";
    } else if (swallows && tokenizer.fault == null) {
      reason += RowTokenizer.QUOTE_ADVICE;
    }
    handler.badRow(new BadRow(line, reason, text));
  }

  private boolean holdsEscape(Chunk chunk) {
    return layout.dialect().hasEscape()
        && ByteSearch.indexOf(chunk.bytes, 0, chunk.end, Words.repeat(layout.dialect().escape()))
            < chunk.end;
  }

  private boolean holdsHeader(Chunk chunk) {
    Cells probed = rows.columns[strays.probe];
    int size = strays.seeksHeaders() ? rows.size : 0;
    for (int row = 0; row < size; row++) {
      if (strays.mayBeHeader(chunk.bytes, probed.starts[row], probed.ends[row])
          && isHeader(chunk, row)) {
        return true;
      }
    }
    return false;
  }

  private boolean isHeader(Chunk chunk, int row) {
    return strays.isHeader(
        column -> chunk.text(rows.columns[column].starts[row], rows.columns[column].ends[row]));
  }

  /** Returns whether the row that the tokenizer last read is the header. */
  private boolean isHeader(Chunk chunk) {
    int width = rows.columns.length;
    return strays.seeksHeaders()
        && tokenizer.fields >= width
        && tokenizer.filledFields <= width
        && strays.mayBeHeader(
            chunk.bytes, tokenizer.starts[strays.probe], tokenizer.ends[strays.probe])
        && strays.isHeader(column -> chunk.text(tokenizer.starts[column], tokenizer.ends[column]));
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
