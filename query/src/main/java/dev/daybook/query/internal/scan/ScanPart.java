package dev.daybook.query.internal.scan;

import dev.daybook.storage.internal.batch.Batch;
import java.util.ArrayList;
import java.util.List;

/**
 * One thread's task in a scan: the wanted rows of a segment between two rows.
 *
 * @param firstRange the first of the segment's ranges that reaches into the part
 */
record ScanPart(SegmentScan segment, int firstRange, int firstRow, int endRow) {
  private static final int ROWS = 8 * Batch.ROWS;

  static List<ScanPart> split(List<SegmentScan> segments) {
    List<ScanPart> parts = new ArrayList<>();
    for (SegmentScan segment : segments) {
      Ranges ranges = segment.rows();
      int covered = 0;
      for (int range = 0; range < ranges.count(); range++) {
        while (covered < ranges.to(range)) {
          int first = Math.max(covered, ranges.from(range));
          covered =
              (int) Math.min(segment.segment.rowCount(), (long) first - first % Batch.ROWS + ROWS);
          parts.add(new ScanPart(segment, range, first, covered));
        }
      }
    }
    return parts;
  }
}
