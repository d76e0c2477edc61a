package dev.daybook.storage.internal.segment;

import static java.util.Objects.requireNonNull;

import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.internal.io.Failures;
import dev.daybook.storage.internal.io.FileIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the catalog says of a segment that is in files. */
public final class SegmentInfo implements SegmentData {
  private final long id;
  private final String directory;
  private final int rows;
  private final Map<Integer, ColumnInfo> columns;
  private final Map<String, Long> parts;
  private volatile @Nullable DayDirectory days;

  /**
   * Describes a segment.
   *
   * @param directory what precedes the names of its files, which is nothing from format 2 on
   * @param columns by id, the columns that the table had when it was written
   * @param parts by name, the size of each further file. No query needs them.
   */
  public SegmentInfo(
      long id,
      String directory,
      int rows,
      Map<Integer, ColumnInfo> columns,
      Map<String, Long> parts) {
    this.id = id;
    this.directory = directory;
    this.rows = rows;
    this.columns = columns;
    this.parts = parts;
  }

  @Override
  public long id() {
    return id;
  }

  public String directory() {
    return directory;
  }

  @Override
  public int rows() {
    return rows;
  }

  public Map<Integer, ColumnInfo> columns() {
    return columns;
  }

  public Map<String, Long> parts() {
    return parts;
  }

  public SegmentInfo withPart(String name, long bytes) {
    Map<String, Long> more = new TreeMap<>(parts);
    more.put(name, bytes);
    return new SegmentInfo(id, directory, rows, columns, more);
  }

  /** Returns what is stored of a column, or null if the segment holds no value of it. */
  public @Nullable ColumnInfo values(int columnId) {
    ColumnInfo column = columns.get(columnId);
    return column == null || column.nullCount() == rows ? null : column;
  }

  /** Returns the day directory, which is read once. */
  public DayDirectory days(StoreFiles files) {
    DayDirectory known = days;
    if (known == null) {
      known = DaysFile.read(files, this);
      days = known;
    }
    return known;
  }

  @Override
  public long bytes() {
    return columns.values().stream().mapToLong(ColumnInfo::bytes).sum()
        + parts.values().stream().mapToLong(Long::longValue).sum();
  }

  public String daysFile() {
    return directory.concat(FileIds.name(id, ".days"));
  }

  public ColumnFile columnFile(int columnId) {
    return new ColumnFile(
        directory.concat(columnName(id, columnId)),
        id,
        columnId,
        rows,
        requireNonNull(columns.get(columnId)).bytes());
  }

  public ColumnFile partFile(String part) {
    return new ColumnFile(
        FileIds.name(id, "-" + part + ".part"),
        id,
        ColumnFile.NO_COLUMN,
        rows,
        parts.getOrDefault(part, 0L));
  }

  public static String columnName(long id, int columnId) {
    return FileIds.name(id, "-").concat(Integer.toString(columnId)).concat(".column");
  }

  @Override
  public List<String> files() {
    List<String> names = new ArrayList<>(List.of(daysFile()));
    columns.forEach(
        (columnId, column) -> {
          if (column.hasFile()) {
            names.add(columnFile(columnId).name());
          }
        });
    parts.keySet().forEach(part -> names.add(partFile(part).name()));
    return names;
  }

  public void checkFilesExist(StoreFiles files) {
    for (String name : files()) {
      if (files.disk().size(files.resolve(name)) == 0) {
        throw Failures.missing(files.resolve(name));
      }
    }
  }
}
