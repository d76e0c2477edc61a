package dev.daybook.storage.internal.segment;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.core.value.PackedTimestamp;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.contract.TableSchema;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of small commits, in the order they came. They are in the log or the catalog, and in no
 * file of their own. Their columns are always those of the table state that holds them.
 *
 * <p>Each commit makes a longer instance with the same id. All of those share one growing buffer.
 */
public final class InlineRows implements SegmentData {
  private static final long FULL_BYTES = 1 << 20;

  private final long id;
  private final Buffer buffer;
  private final Batch batch;
  private final long bytes;
  private volatile @Nullable Order order;

  /**
   * The rows in date order.
   *
   * @param rows the row that belongs at each position
   * @param positions the position of each row
   */
  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  public record Order(DayDirectory days, int[] rows, int[] positions) {}

  private static final class Buffer {
    final VectorBuilder[] columns;
    final InlineKeys keys = new InlineKeys();

    Buffer(VectorBuilder[] columns) {
      this.columns = columns;
    }
  }

  private InlineRows(long id, Buffer buffer, Batch batch, long bytes) {
    this.id = id;
    this.buffer = buffer;
    this.batch = batch;
    this.bytes = bytes;
  }

  /** Returns a copy of the rows of a batch. */
  public static InlineRows of(long id, Batch rows) {
    VectorBuilder[] columns = new VectorBuilder[rows.width()];
    Arrays.setAll(columns, column -> new VectorBuilder(rows.column(column).type(), rows.size()));
    return new InlineRows(id, new Buffer(columns), new Batch(0), 0).plus(rows);
  }

  /** Returns these rows, then a copy of some more. */
  public InlineRows plus(Batch more) {
    synchronized (buffer) {
      if (buffer.columns[0].size() > rows()) {
        // The buffer goes on with rows that were taken back.
        return of(id, batch).plus(more);
      }
      Vector[] vectors = new Vector[more.width()];
      for (int column = 0; column < vectors.length; column++) {
        copy(more.column(column), more.size(), buffer.columns[column]);
        vectors[column] = buffer.columns[column].build();
      }
      return new InlineRows(
          id, buffer, new Batch(rows() + more.size(), vectors), bytes + bytesOf(more));
    }
  }

  private static void copy(Vector values, int count, VectorBuilder into) {
    Dictionary texts = values.dictionary();
    for (int row = 0; row < count; row++) {
      long value = values.values()[row];
      if (values.isNull(row)) {
        into.addNull();
      } else if (values.isText()) {
        into.addText(texts.bytes(), texts.start((int) value), texts.end((int) value));
      } else {
        into.addLong(value);
      }
    }
  }

  /** Returns the bytes that rows count for when they are inline. */
  public static long bytesOf(Batch rows) {
    long bytes = (long) Long.BYTES * rows.width() * rows.size();
    for (int column = 0; column < rows.width(); column++) {
      Vector values = rows.column(column);
      for (int row = 0; values.isText() && row < rows.size(); row++) {
        int code = (int) values.values()[row];
        bytes +=
            values.isNull(row)
                ? 0
                : values.dictionary().end(code) - values.dictionary().start(code);
      }
    }
    return bytes;
  }

  /** Returns the first rows, as they were before the others came. */
  public InlineRows head(int count) {
    Vector[] vectors = new Vector[batch.width()];
    Arrays.setAll(vectors, column -> batch.column(column).head(count));
    Batch head = new Batch(count, vectors);
    return count == rows() ? this : new InlineRows(id, buffer, head, bytesOf(head));
  }

  /** Returns whether more rows fit. They are never more than a block. */
  public boolean hasRoomFor(int count) {
    return rows() + count <= Batch.ROWS && bytes < FULL_BYTES;
  }

  /** Returns a token that two instances share only if one is the start of the other. */
  public Object lineage() {
    return buffer;
  }

  public Batch batch() {
    return batch;
  }

  /** Returns the first row whose key has a {@link KeyHash} and that passes a test, or -1. */
  public int findByKeyHash(long hash, TableLayout layout, IntPredicate test) {
    synchronized (buffer) {
      Batch keys = buffer.keys.size() < rows() ? layout.keysOf(batch) : batch;
      while (buffer.keys.size() < rows()) {
        buffer.keys.add(KeyHash.of(keys, buffer.keys.size()));
      }
      return buffer.keys.find(hash, rows(), test);
    }
  }

  public Order order(int dateColumn) {
    Order known = order;
    if (known == null) {
      int[] rows = new int[rows()];
      DayDirectory days =
          dateColumn == TableSchema.NONE
              ? DayOrder.undated(rows.length, rows)
              : sort(batch.column(dateColumn), rows);
      int[] positions = new int[rows.length];
      for (int position = 0; position < rows.length; position++) {
        positions[rows[position]] = position;
      }
      known = new Order(days, rows, positions);
      order = known;
    }
    return known;
  }

  private static DayDirectory sort(Vector times, int[] rows) {
    long[] dates = Arrays.copyOf(times.values(), rows.length);
    for (int row = 0; times.type().kind() == DataType.Kind.TIMESTAMP && row < dates.length; row++) {
      dates[row] = PackedTimestamp.date(dates[row]);
    }
    return DayOrder.of(dates, times.nulls(), rows.length, rows);
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public int rows() {
    return batch.size();
  }

  @Override
  public long bytes() {
    return bytes;
  }

  @Override
  public List<String> files() {
    return List.of();
  }
}
