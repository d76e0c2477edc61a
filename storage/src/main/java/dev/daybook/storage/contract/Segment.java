package dev.daybook.storage.contract;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Immutable rows in date order, seen through the schema of a snapshot: values, bounds and totals
 * come in the table's present types, and a column added later is all null.
 */
public interface Segment {
  /** Returns a number that no other segment of the table has had. */
  long id();

  /** Returns the number of rows, deleted ones included. It is never 0. */
  int rowCount();

  /**
   * Returns a bound below the values of a column that is not text, and reads no file. With only
   * nulls it is above {@link #max}.
   */
  long min(int column);

  long max(int column);

  /**
   * Returns the day directory, which is kept in memory once read.
   *
   * @throws StaleSnapshotException if a later commit removed its file
   */
  DayDirectory days();

  /**
   * Returns the deleted rows, which the caller must not change.
   *
   * @throws StaleSnapshotException if a later commit removed their file
   */
  RoaringBitmap deletedRows();

  /**
   * Opens a column by its index in the schema. It stays readable until closed, whatever is
   * committed meanwhile.
   *
   * @throws StaleSnapshotException if a later commit removed its file
   */
  SegmentColumn openColumn(int column);

  /**
   * Returns the {@linkplain SegmentColumn#totals totals of a column}, and opens no file if they are
   * in memory.
   *
   * @throws StaleSnapshotException if a later commit removed its file
   */
  default @Nullable Totals totals(int column) {
    try (SegmentColumn opened = openColumn(column)) {
      return opened.totals();
    }
  }

  /**
   * Returns the totals by month and by some columns, or null if none are kept.
   *
   * @throws StaleSnapshotException if a later commit removed their file
   */
  default @Nullable MonthTotals monthTotals(List<Integer> keyColumns) {
    return null;
  }
}
