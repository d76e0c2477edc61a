package dev.daybook.storage.internal.sort;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.PackedTimestamp;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.internal.merge.WriteBudget;
import dev.daybook.storage.internal.segment.DayOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers one thread's rows, and sorts and packs them a run at a time. Parts take turns at it. */
final class SortBuffer {
  private final TableSchema schema;
  private final int maxRows;
  private final long maxTextBytes;
  private final long[][] values;
  private final boolean[] @Nullable [] nulls;
  private final @Nullable TextCoder[] texts;

  private int[] order = {};
  private int size;

  SortBuffer(TableSchema schema, WriteBudget budget) {
    int width = schema.columns().size();
    this.schema = schema;
    maxRows = budget.runRows(width);
    maxTextBytes = budget.bufferTextBytes();
    values = new long[width][0];
    nulls = new boolean[width][];
    texts = new TextCoder[width];
    long textColumns =
        schema.columns().stream().filter(column -> column.type().equals(DataType.STRING)).count();
    for (int column = 0; column < width; column++) {
      if (schema.columns().get(column).type().kind() == DataType.Kind.STRING) {
        texts[column] = new TextCoder(maxTextBytes / textColumns);
      }
    }
  }

  /** Adds rows, and hands on each run that they fill. */
  void add(Batch batch, Consumer<PackedRun> runs) {
    for (int row = 0; row < batch.size(); ) {
      row = addFrom(batch, row);
      if (isFull()) {
        flush(runs);
      }
    }
  }

  /** Hands on the rows that are left, if there are any. */
  void flush(Consumer<PackedRun> runs) {
    if (size > 0) {
      runs.accept(drain());
    }
  }

  private boolean isFull() {
    long textBytes = 0;
    for (TextCoder column : texts) {
      textBytes += column == null ? 0 : column.runBytes();
    }
    return size == maxRows || textBytes > maxTextBytes;
  }

  /** Adds as many rows as fit, from row {@code from} on, and returns the first that did not. */
  private int addFrom(Batch batch, int from) {
    int count = Math.min(batch.size() - from, maxRows - size);
    reserve(size + count);
    for (int column = 0; column < values.length; column++) {
      Vector vector = batch.column(column);
      TextCoder columnTexts = texts[column];
      if (columnTexts == null) {
        System.arraycopy(vector.values(), from, values[column], size, count);
      } else {
        columnTexts.add(vector, from, from + count, values[column], size);
      }
      boolean[] flags = vector.nulls();
      if (flags != null) {
        if (nulls[column] == null) {
          nulls[column] = new boolean[order.length];
        }
        System.arraycopy(flags, from, nulls[column], size, count);
      }
    }
    size += count;
    return from + count;
  }

  private void reserve(int rows) {
    if (rows > order.length) {
      int capacity = Math.min(maxRows, Math.max(rows, 4 * order.length));

      order = new int[capacity];
      for (int column = 0; column < values.length; column++) {
        boolean[] flags = nulls[column];
        values[column] = Arrays.copyOf(values[column], capacity);
        nulls[column] = flags == null ? null : Arrays.copyOf(flags, capacity);
      }
    }
  }

  /** Returns the rows gathered, and empties the buffer. */
  private PackedRun drain() {
    DayDirectory days = orderByDay();
    List<PackedColumn> columns = new ArrayList<>();
    long bytes = 2L * Integer.BYTES * days.runCount();
    for (int column = 0; column < values.length; column++) {
      TextCoder columnTexts = texts[column];
      bytes += columnTexts == null ? 0 : columnTexts.runBytes();
      PackedColumn packed =
          pack(
              column,
              columnTexts == null
                  ? Dictionary.EMPTY
                  : columnTexts.endRun(values[column], nulls[column], order, size));
      columns.add(packed);
      bytes += packed.retainedBytes();
      nulls[column] = null;
    }
    size = 0;
    limitTexts();
    return new PackedRun(days, columns, bytes);
  }

  private DayDirectory orderByDay() {
    int column = schema.dateColumn();
    if (column == TableSchema.NONE) {
      return DayOrder.undated(size, order);
    }
    long[] dates = values[column];
    if (!isOrderingDate(column)) {
      dates = new long[size];
      for (int row = 0; row < size; row++) {
        dates[row] = PackedTimestamp.date(values[column][row]);
      }
    }
    return DayOrder.of(dates, nulls[column], size, order);
  }

  private boolean isOrderingDate(int column) {
    return column == schema.dateColumn()
        && schema.columns().get(column).type().kind() == DataType.Kind.DATE;
  }

  private PackedColumn pack(int column, Dictionary dictionary) {
    return isOrderingDate(column)
        ? PackedColumn.ABSENT
        : new PackedColumn(values[column], nulls[column], order, size, dictionary);
  }

  /** Forgets the largest dictionary if all of them together have outgrown their share. */
  private void limitTexts() {
    long total = 0;
    TextCoder largest = null;
    for (TextCoder column : texts) {
      if (column != null) {
        total += column.retainedBytes();
        largest =
            largest == null || column.retainedBytes() > largest.retainedBytes() ? column : largest;
      }
    }
    if (largest != null && total > maxTextBytes) {
      largest.forget();
    }
  }
}
