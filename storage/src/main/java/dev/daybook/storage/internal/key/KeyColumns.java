package dev.daybook.storage.internal.key;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.storage.contract.ColumnReader;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SegmentColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the columns of a segment's key, on one thread. They are opened when first needed. */
final class KeyColumns implements AutoCloseable {
  private final Segment segment;
  private final List<Integer> key;
  private final List<SegmentColumn> columns = new ArrayList<>();
  private final List<ColumnReader> readers = new ArrayList<>();

  KeyColumns(Segment segment, List<Integer> key) {
    this.segment = segment;
    this.key = key;
  }

  /** Returns at least one key and at most {@code most}, which are valid until the next call. */
  Batch read(int firstRow, int most) {
    while (columns.size() < key.size()) {
      SegmentColumn column = segment.openColumn(key.get(columns.size()));
      columns.add(column);
      readers.add(column.newReader());
    }
    int end = Math.min(segment.rowCount(), firstRow + most);
    for (SegmentColumn column : columns) {
      end = Math.min(end, column.readEnd(firstRow));
    }
    Vector[] vectors = new Vector[key.size()];
    for (int part = 0; part < vectors.length; part++) {
      vectors[part] = readers.get(part).read(firstRow, end - firstRow);
    }
    return new Batch(end - firstRow, vectors);
  }

  boolean holds(int storedRow, Batch keys, int row) {
    return areSame(read(storedRow, 1), 0, keys, row);
  }

  static boolean areSame(Batch keys, int row, Batch others, int otherRow) {
    for (int part = 0; part < keys.width(); part++) {
      if (!Objects.equals(keys.column(part).get(row), others.column(part).get(otherRow))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    columns.forEach(SegmentColumn::close);
  }
}
