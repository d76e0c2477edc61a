package dev.daybook.query.contract.output;

import dev.daybook.Column;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.contract.output.OutputOptions.Escaping;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes RFC 4180 fields under a header. Null is an empty field, and empty text is {@code ""}. */
final class CsvWriter {
  private final ValueBuffer buffer;
  private final boolean header;
  private final char delimiter;
  private final Escaping escaping;

  CsvWriter(OutputStream out, OutputOptions options) {
    this.buffer = new ValueBuffer(out);
    this.header = options.header();
    this.delimiter = options.delimiter();
    this.escaping = options.escaping();
  }

  void write(Rows rows) throws IOException {
    // A query that fails before its first row must leave no header behind.
    Batch batch = rows.next();
    List<Column> columns = rows.columns();
    for (int column = 0; header && column < columns.size(); column++) {
      addText(columns.get(column).name());
      buffer.add(column + 1 < columns.size() ? delimiter : '\n');
    }
    for (; batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.size(); row++) {
        addRow(batch, row);
      }
    }
    buffer.flush();
  }

  private void addRow(Batch batch, int row) throws IOException {
    for (int column = 0; column < batch.width(); column++) {
      Vector vector = batch.column(column);
      if (!vector.isNull(row)) {
        if (vector.isText()) {
          addText(vector.dictionary(), vector.textCode(row));
        } else {
          buffer.add(vector, row);
        }
      }
      buffer.add(column + 1 < batch.width() ? delimiter : '\n');
    }
  }

  private void addText(Dictionary texts, int code) throws IOException {
    if (isPlain(texts.bytes(), texts.start(code), texts.end(code))) {
      buffer.add(texts.bytes(), texts.start(code), texts.end(code));
    } else {
      addText(texts.decode(code));
    }
  }

  /** Returns whether the text surely needs neither quotes nor escapes. */
  private boolean isPlain(byte[] bytes, int from, int to) {
    if (from == to
        || escaping == Escaping.FORMULAS_AND_CONTROLS
        || !Character.isLetterOrDigit(bytes[from])
        || bytes[to - 1] == ' ') {
      return false;
    }
    for (int at = from; at < to; at++) {
      int character = bytes[at] & 0xff;
      if (character < ' '
          || character == ','
          || character == delimiter
          || character == '"'
          || character == ';') {
        return false;
      }
    }
    return true;
  }

  private void addText(String text) throws IOException {
    String shown =
        escaping == Escaping.FORMULAS_AND_CONTROLS ? ControlCharacters.escape(text) : text;
    buffer.add(text.isEmpty() ? "\"\"" : CsvCell.text(shown, escaping != Escaping.NONE, delimiter));
  }
}
