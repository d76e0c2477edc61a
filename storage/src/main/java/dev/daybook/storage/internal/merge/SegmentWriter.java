package dev.daybook.storage.internal.merge;

import dev.daybook.DataType;
import dev.daybook.storage.contract.ConstraintException;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SegmentColumn;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.internal.encoding.Bounds;
import dev.daybook.storage.internal.encoding.Encoding;
import dev.daybook.storage.internal.encoding.LookupEncoder;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.key.KeyIndex;
import dev.daybook.storage.internal.read.OpenSegment;
import dev.daybook.storage.internal.read.StoredColumn;
import dev.daybook.storage.internal.segment.ColumnFile;
import dev.daybook.storage.internal.segment.ColumnFileWriter;
import dev.daybook.storage.internal.segment.ColumnInfo;
import dev.daybook.storage.internal.segment.DaysFile;
import dev.daybook.storage.internal.segment.DeletedRows;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.totals.MonthTotalsFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes the files of one planned segment. */
final class SegmentWriter {
  /** A scan holds a block of each text column for each thread, and copies of some. */
  private static final int BLOCKS_HELD = 4;

  private final long id = FileIds.next();
  private final SegmentMerger merger;
  private final TableSchema schema;
  private final List<? extends MergeSource> sources;
  private final MergePlan plan;
  private final DayDirectory days;
  private final int[] rowsBySource;
  private final boolean temporary;
  private final long columnTextBytes;
  private final Dependencies dependencies;
  private final @Nullable ColumnInfo[] written;

  SegmentWriter(
      SegmentMerger merger,
      List<? extends MergeSource> sources,
      MergePlan plan,
      boolean temporary) {
    this.merger = merger;
    this.sources = sources;
    this.plan = plan;
    this.temporary = temporary;
    schema = merger.layout().schema();
    columnTextBytes = merger.budget().columnTextBytes(schema);
    days = plan.directory();
    rowsBySource = plan.rowsBySource(sources.size());
    dependencies = new Dependencies(schema.columns().size());
    written = new ColumnInfo[schema.columns().size()];
  }

  SegmentInfo write() {
    if (!temporary) {
      dependencies.find(merger, plan.rows(), this::open);
    }
    writeSideBySide(false);
    writeSideBySide(true);
    Map<Integer, ColumnInfo> byId = new LinkedHashMap<>();
    for (int column = 0; column < written.length; column++) {
      ColumnInfo info = written[column] != null ? written[column] : writePlainText(column);
      if (info.nullCount() > 0 && merger.layout().constraints().notNull().contains(column)) {
        throw ConstraintException.ofNull(schema.columns().get(column));
      }
      byId.put(merger.layout().ids().get(column), info);
    }
    SegmentInfo segment = new SegmentInfo(id, "", plan.rows(), byId, Map.of());
    DaysFile.write(merger.files(), segment, days);
    if (!temporary) {
      Segment rows =
          OpenSegment.uncached(
              merger.files(), new SegmentState(segment, DeletedRows.NONE), merger.layout());
      segment =
          MonthTotalsFile.write(
              merger.files(),
              segment,
              rows,
              merger.layout(),
              merger.workers(),
              merger.cancellation());
    }
    return temporary || !merger.layout().hasKey()
        ? segment
        : KeyIndex.write(merger.files(), segment, merger.layout(), merger.budget().keyIndexBytes());
  }

  /**
   * Writes the columns that follow from a key, or the others. Text comes first, so that no thread
   * is left with a long task at the end.
   */
  private void writeSideBySide(boolean followers) {
    List<Integer> order = new ArrayList<>();
    for (int column = 0; column < written.length; column++) {
      if (followers == (dependencies.keyOf(column) != Dependencies.NO_KEY)) {
        order.add(typeOf(column).kind() == DataType.Kind.STRING ? 0 : order.size(), column);
      }
    }
    merger
        .workers()
        .run(
            order.size(),
            (worker, task) ->
                written[order.get(task)] = writeBesideOthers(order.get(task), worker == 0));
  }

  private DataType typeOf(int column) {
    return schema.columns().get(column).type();
  }

  /**
   * Writes a column, or returns null for plain text on a helper. Plain text is slow enough to need
   * all threads, which only the caller's can draw in, and takes the memory of all.
   */
  private @Nullable ColumnInfo writeBesideOthers(int column, boolean isCaller) {
    DataType type = typeOf(column);
    if (column == schema.dateColumn() && type.kind() == DataType.Kind.DATE) {
      return describeDates();
    }
    try (PlannedColumn rows = open(column)) {
      if (!rows.hasValue()) {
        return ColumnInfo.ofNulls(type, plan.rows());
      }
      if (type.kind() != DataType.Kind.STRING) {
        return writeFile(column, writer -> writeNumbers(rows, writer));
      }
      MergedDictionary dictionary = new MergedDictionary(rows, rowsBySource);
      if (dictionary.build(
          plan.rows(), merger.budget().dictionaryBytes(temporary), columnTextBytes)) {
        return writeFile(column, dictionary::write);
      }
    }
    return isCaller ? writePlainText(column) : null;
  }

  /** Writes numbers or codes, as a lookup if they seem to follow from a key. */
  private ColumnInfo writeFile(int column, Function<ColumnFileWriter, ColumnInfo> content) {
    int key = dependencies.keyOf(column);
    ColumnInfo keyInfo = key == Dependencies.NO_KEY ? null : written[key];
    try (ColumnFileWriter writer = newFile(column)) {
      if (keyInfo == null) {
        return content.apply(writer);
      }
      ColumnFile keyFile = fileOf(key, keyInfo.bytes());
      try (SegmentColumn keys = StoredColumn.openKeys(merger.files(), keyFile)) {
        int maxKeys = merger.budget().lookupKeys(plan.rows());
        writer.tryLookup(
            new LookupEncoder(keyFile.columnId(), keys.newReader(), keyInfo.bounds(), maxKeys));
        return content.apply(writer);
      }
    }
  }

  private PlannedColumn open(int column) {
    PlannedColumn rows = new PlannedColumn(plan, sources.size(), merger.cancellation());
    try {
      for (int source = 0; source < rowsBySource.length; source++) {
        if (rowsBySource[source] > 0) {
          rows.open(source, sources.get(source), column);
        }
      }
      return rows;
    } catch (RuntimeException | Error e) {
      rows.close();
      throw e;
    }
  }

  private ColumnFile fileOf(int column, long bytes) {
    int columnId = merger.layout().ids().get(column);
    return new ColumnFile(SegmentInfo.columnName(id, columnId), id, columnId, plan.rows(), bytes);
  }

  private ColumnFileWriter newFile(int column) {
    return new ColumnFileWriter(
        merger.files(),
        fileOf(column, 0),
        typeOf(column),
        typeOf(column).isExact() && !temporary ? days : null,
        temporary);
  }

  private ColumnInfo describeDates() {
    int dayCount = days.dayCount();
    if (dayCount == 0) {
      return ColumnInfo.ofNulls(DataType.DATE, plan.rows());
    }
    Bounds bounds = new Bounds(days.day(0), days.day(dayCount - 1));
    int undated = plan.rows() - days.firstRow(dayCount);
    return new ColumnInfo(DataType.DATE, 0, undated, bounds, Encoding.DAY_DIRECTORY.bit());
  }

  private static ColumnInfo writeNumbers(PlannedColumn rows, ColumnFileWriter writer) {
    while (rows.nextBlock(null)) {
      writer.addBlock(rows.values, rows.nullsIfAny(), rows.size());
    }
    return writer.finish();
  }

  private ColumnInfo writePlainText(int column) {
    try (PlannedColumn rows = open(column);
        ColumnFileWriter writer = newFile(column)) {
      return new PlainTextWriter(
              rows,
              merger.workers(),
              merger.budget().plainTextBytes(),
              columnTextBytes / BLOCKS_HELD,
              writer,
              temporary)
          .write();
    }
  }
}
