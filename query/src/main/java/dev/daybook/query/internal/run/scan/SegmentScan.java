package dev.daybook.query.internal.run.scan;

import static java.util.Objects.requireNonNull;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.query.internal.physical.plan.ScanShape;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemoryBudget;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.contract.MonthTotals;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SegmentColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The share of a scan that lies in one segment: its open columns, and the rows still to read. */
final class SegmentScan {
  private static final int MOST_VALUES = 1 << 19;

  final Segment segment;

  /** The segment's place in its table. */
  final int number;

  final DayRanges dayRanges;
  final RoaringBitmap deleted;

  /** For each column of the table, if it is read. */
  final @Nullable SegmentColumn[] columns;

  /** For each column, how its codes change into those of a dictionary for the whole scan. */
  final SharedDictionary.@Nullable Recoding[] recodings;

  private final Execution execution;
  private final DayDirectory directory;
  private RowRanges rows = new RowRanges();
  private volatile @Nullable Boolean lendsTexts;

  SegmentScan(
      Segment segment, int number, DayRanges dayRanges, ScanShape shape, Execution execution) {
    this.execution = execution;
    this.segment = segment;
    this.number = number;
    this.dayRanges = dayRanges;
    directory = segment.days();
    deleted = segment.deletedRows();
    columns = new SegmentColumn[shape.columns().size()];
    recodings = new SharedDictionary.Recoding[columns.length];
    for (int dayRange = 0; dayRange < dayRanges.count(); dayRange++) {
      addRuns(dayRange, dayRanges.firstRuns()[dayRange], dayRanges.endRuns()[dayRange]);
    }
  }

  /** Opens a column unless it is open. This comes before any thread reads rows. */
  SegmentColumn open(int index) {
    if (columns[index] == null) {
      columns[index] = execution.open(segment, index);
    }
    return column(index);
  }

  SegmentColumn column(int index) {
    return requireNonNull(columns[index]);
  }

  /**
   * Returns where a batch from a row on must end, so that long texts and many columns stay small.
   */
  int readEnd(int firstRow) {
    int end = (firstRow / Batch.ROWS + 1) * Batch.ROWS;
    int open = 0;
    for (SegmentColumn column : columns) {
      if (column != null) {
        end = Math.min(end, column.readEnd(firstRow));
        open++;
      }
    }
    return Math.min(end, firstRow + 1 + MOST_VALUES / Math.max(1, open));
  }

  /**
   * Returns whether the dictionaries of the columns that the scan gives are too large to keep. Then
   * whoever keeps a row must copy its texts, which counts them and can spill them. A segment that
   * is the only one never lends, since its dictionaries stay until the end in any case.
   */
  boolean lendsTexts(int[] given, boolean isOnly, MemoryBudget memory) {
    Boolean known = lendsTexts;
    return known != null ? known : weighDictionaries(given, isOnly, memory);
  }

  private synchronized boolean weighDictionaries(int[] given, boolean isOnly, MemoryBudget memory) {
    if (lendsTexts == null) {
      List<Dictionary> dictionaries = new ArrayList<>();
      long bytes = 0;
      for (int index : given) {
        SegmentColumn column =
            index < columns.length && recodings[index] == null ? columns[index] : null;
        Dictionary texts = column == null ? null : column.dictionary();
        if (texts != null) {
          dictionaries.add(texts);
          bytes += texts.retainedBytes();
        }
      }
      boolean fits = bytes == 0 || memory.keepDictionaries(bytes);
      if (!fits && isOnly) {
        dictionaries.forEach(Dictionary::forgetStrings);
      }
      lendsTexts = !fits && !isOnly;
    }
    return lendsTexts;
  }

  /** Follows a thread's last read here, so that a scan does not gather every segment's texts. */
  void releaseDictionaries() {
    for (SegmentColumn column : columns) {
      if (column != null) {
        column.releaseDictionary();
      }
    }
  }

  RowRanges rows() {
    return rows;
  }

  /** Takes whole day ranges out of the rows to read, for a query that needs only their sizes. */
  List<Summary> takeCounts() {
    List<Summary> summaries = new ArrayList<>();
    RowRanges all = rows;
    rows = new RowRanges();
    for (int range = 0; range < all.count(); range++) {
      int dayRange = all.dayRange(range);
      int live =
          all.to(range)
              - all.from(range)
              - (int) deleted.rangeCardinality(all.from(range), all.to(range));
      if (dayRanges.needsClock()[dayRange]) {
        rows.add(dayRange, all.from(range), all.to(range));
      } else if (live > 0) {
        summaries.add(new Summary(dayRange, live, 0, 0));
      }
    }
    return summaries;
  }

  /** Takes out of the rows to read each span that lies within a day range and has lost no row. */
  List<Summary> takeSpans() {
    RowRanges spans = takeWhole(directory::spanOfRun, directory::firstRun, directory.runCount());
    List<Summary> summaries = new ArrayList<>();
    for (int i = 0; i < spans.count(); i++) {
      int count =
          directory.firstRow(directory.firstRun(spans.to(i)))
              - directory.firstRow(directory.firstRun(spans.from(i)));
      summaries.add(new Summary(spans.dayRange(i), count, spans.from(i), spans.to(i)));
    }
    return summaries;
  }

  /** Does the same with months, and returns them. */
  RowRanges takeMonths(MonthTotals months) {
    return takeWhole(months::monthOfRun, months::firstRun, directory.dayCount());
  }

  /** Takes periods, which are numbered groups of the runs before {@code endRun}. */
  private RowRanges takeWhole(IntUnaryOperator periodOfRun, IntUnaryOperator firstRun, int endRun) {
    RowRanges whole = new RowRanges();
    rows = new RowRanges();
    for (int dayRange = 0; dayRange < dayRanges.count(); dayRange++) {
      int first = dayRanges.firstRuns()[dayRange];
      int end = dayRanges.endRuns()[dayRange];
      for (int period = periodOfRun.applyAsInt(first);
          first < endRun && firstRun.applyAsInt(period) < Math.min(end, endRun);
          period++) {
        int from = firstRun.applyAsInt(period);
        int to = firstRun.applyAsInt(period + 1);
        if (from < first
            || to > end
            || dayRanges.needsClock()[dayRange]
            || (!deleted.isEmpty()
                && deleted.intersects(directory.firstRow(from), directory.firstRow(to)))) {
          addRuns(dayRange, Math.max(from, first), Math.min(to, end));
        } else {
          whole.add(dayRange, period, period + 1);
        }
      }
      if (end > endRun) {
        addRuns(dayRange, endRun, end);
      }
    }
    return whole;
  }

  private void addRuns(int dayRange, int from, int to) {
    rows.add(dayRange, directory.firstRow(from), directory.firstRow(to));
  }
}
