package dev.daybook.query.contract.output;

import dev.daybook.Column;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.work.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result that is read once, as batches or as decoded rows. */
public final class Rows {
  private static final int BYTES_PER_VALUE = 16;

  private final List<Column> columns;
  private final Supplier<@Nullable Batch> source;
  private final Workers workers;
  private @Nullable Batch unread;
  private long count;
  private boolean ended;

  /**
   * Takes a source that returns null after its last batch, and the threads that a writer may use.
   */
  public Rows(List<Column> columns, Supplier<@Nullable Batch> source, Workers workers) {
    this.workers = workers;
    this.columns = columns;
    this.source = source;
  }

  public List<Column> columns() {
    return columns;
  }

  public Workers workers() {
    return workers;
  }

  /** Returns the rows read from the source so far. */
  public long count() {
    return count;
  }

  /** Returns the next batch, which is valid until the next call, or null at the end. */
  public @Nullable Batch next() {
    Batch batch = unread;
    unread = null;
    if (batch == null && !ended) {
      batch = source.get();
      ended = batch == null;
      count += batch == null ? 0 : batch.size();
    }
    return batch;
  }

  /** Decodes the next rows, until it has {@code limit} of them or about {@code bytes}. */
  public List<List<@Nullable Object>> take(int limit, long bytes) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    long room = bytes;
    Batch batch;
    while (rows.size() < limit && room > 0 && (batch = next()) != null) {
      int row = 0;
      for (; row < batch.size() && rows.size() < limit && room > 0; row++) {
        List<@Nullable Object> values = new ArrayList<>(batch.width());
        for (int column = 0; column < batch.width(); column++) {
          Object value = decode(batch.column(column), row);
          room -= BYTES_PER_VALUE + (value instanceof String text ? text.length() : 0);
          values.add(value);
        }
        rows.add(values);
      }
      unread = row < batch.size() ? batch.slice(row, batch.size()) : null;
    }
    return rows;
  }

  private static @Nullable Object decode(Vector vector, int row) {
    return vector.isText() && !vector.isNull(row)
        ? vector.dictionary().decode(vector.textCode(row))
        : vector.get(row);
  }

  /** Reads to the end without decoding, and returns the number of all rows. */
  public long skipRest() {
    Batch batch;
    do {
      batch = next();
    } while (batch != null);
    return count;
  }
}
