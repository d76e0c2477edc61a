package dev.daybook.storage.internal.segment;

import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import dev.daybook.storage.internal.io.Disk;
import dev.daybook.storage.internal.io.Failures;
import dev.daybook.storage.internal.io.FileIds;
import java.util.ArrayList;
import java.util.List;

/**
 * What a manifest says of a segment.
 *
 * @param id the number that names its files
 * @param rows its rows, deleted ones included
 * @param columns the columns that the table had when it was written
 * @param deletedId the number that names the file of its deleted rows, if it has any
 * @param deletedCount its deleted rows
 */
public record SegmentInfo(
    long id, int rows, List<ColumnInfo> columns, long deletedId, int deletedCount) {
  public int liveRows() {
    return rows - deletedCount;
  }

  /** Returns the bytes of the column files. */
  public long bytes() {
    long bytes = 0;
    for (ColumnInfo column : columns) {
      bytes += column.bytes();
    }
    return bytes;
  }

  public void checkFilesExist(TableFiles files) {
    for (String name : files()) {
      try (Disk.Input input = files.disk().open(files.resolve(name))) {
        if (input == null) {
          throw Failures.missing(files.resolve(name));
        }
      }
    }
  }

  public SegmentInfo withDeleted(long fileId, int count) {
    return new SegmentInfo(id, rows, columns, fileId, count);
  }

  /** Returns whether a column, which may have been added since, has no value here. */
  public boolean isAllNull(int column) {
    return column >= columns.size() || columns.get(column).nullCount() == rows;
  }

  public String daysFile() {
    return FileIds.name(id, ".days");
  }

  public String deletedFile() {
    return FileIds.name(deletedId, ".deleted");
  }

  public static String columnFile(long id, int column) {
    return FileIds.name(id, "-").concat(Integer.toString(column)).concat(".column");
  }

  public List<String> files() {
    List<String> names = new ArrayList<>();
    names.add(daysFile());
    for (int column = 0; column < columns.size(); column++) {
      if (columns.get(column).hasFile()) {
        names.add(columnFile(id, column));
      }
    }
    if (deletedCount > 0) {
      names.add(deletedFile());
    }
    return names;
  }

  public static void writeAll(List<SegmentInfo> segments, ByteSink sink) {
    sink.putNumber(segments.size());
    for (SegmentInfo segment : segments) {
      sink.putNumber(segment.id);
      sink.putNumber(segment.rows);
      sink.putNumber(segment.columns.size());
      for (ColumnInfo column : segment.columns) {
        column.write(sink);
      }
      sink.putNumber(segment.deletedId);
      sink.putNumber(segment.deletedCount);
    }
  }

  public static List<SegmentInfo> readAll(ByteSource source) {
    List<SegmentInfo> segments = new ArrayList<>();
    for (int left = source.nextSmall(); left > 0; left--) {
      long id = source.nextNumber();
      int rows = source.nextSmall();
      ColumnInfo[] columns = new ColumnInfo[source.nextSmall()];
      for (int column = 0; column < columns.length; column++) {
        columns[column] = ColumnInfo.read(source);
      }
      segments.add(
          new SegmentInfo(id, rows, List.of(columns), source.nextNumber(), source.nextSmall()));
    }
    return List.copyOf(segments);
  }
}
