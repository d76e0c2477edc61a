package dev.daybook.query.contract.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.OrderedDouble;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes each row as an object on its own line. Decimals keep every digit. */
final class JsonWriter {
  private final ValueBuffer buffer;
  private final boolean asArray;

  /** Takes whether to write an array, or JSON Lines. */
  JsonWriter(OutputStream out, boolean asArray) {
    this.buffer = new ValueBuffer(out);
    this.asArray = asArray;
  }

  void write(Rows rows) throws IOException {
    if (asArray) {
      buffer.add(writeObjects(rows, "[\n", ",\n") ? "\n]\n" : "[]\n");
    } else {
      buffer.add(writeObjects(rows, "", "\n") ? "\n" : "");
    }
    buffer.flush();
  }

  private boolean writeObjects(Rows rows, String opening, String separator) throws IOException {
    List<byte[]> keys = keys(rows.columns());
    boolean any = false;
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int row = 0; row < batch.size(); row++) {
        buffer.add(any ? separator : opening);
        any = true;
        for (int column = 0; column < batch.width(); column++) {
          buffer.add(column == 0 ? '{' : ',');
          buffer.add(keys.get(column));
          addValue(batch.column(column), row);
        }
        buffer.add('}');
      }
    }
    return any;
  }

  private void addValue(Vector vector, int row) throws IOException {
    if (vector.isNull(row)) {
      buffer.add("null");
    } else if (vector.isText()) {
      buffer.add(quote(vector.dictionary().decode(vector.textCode(row))));
    } else if (vector.type().isTemporal() || isNotFinite(vector, row)) {
      buffer.add('"');
      buffer.add(vector, row);
      buffer.add('"');
    } else {
      buffer.add(vector, row);
    }
  }

  private static boolean isNotFinite(Vector vector, int row) {
    return vector.type().kind() == DataType.Kind.DOUBLE
        && !Double.isFinite(OrderedDouble.decode(vector.values()[row]));
  }

  /** Most readers drop a repeated key, so a repeated name gets a number. */
  private static List<byte[]> keys(List<Column> columns) {
    Set<String> taken = new HashSet<>();
    for (Column column : columns) {
      taken.add(column.name());
    }
    Set<String> seen = new HashSet<>();
    List<byte[]> keys = new ArrayList<>();
    for (Column column : columns) {
      String key = column.name();
      if (!seen.add(key)) {
        for (int number = 2; !taken.add(key); number++) {
          key = column.name() + "_" + number;
        }
      }
      keys.add((quote(key) + ":").getBytes(UTF_8));
    }
    return keys;
  }

  /** Escapes the characters that a terminal acts on, and so all those that JSON forbids. */
  private static String quote(String text) {
    return '"' + ControlCharacters.escape(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }
}
