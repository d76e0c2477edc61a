package dev.daybook.storage.internal.sort;

import dev.daybook.core.batch.Batch;
import dev.daybook.storage.internal.merge.MergeSource;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.segment.InlineRows;
import dev.daybook.storage.internal.segment.SegmentState;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/**
 * Sorts inline rows as a load does. An inline segment may have only a row or two of each day, which
 * a merge would copy one by one.
 */
public final class InlineRuns {
  private InlineRuns() {}

  /** Returns the live rows of inline segments. Rows of one day keep their order. */
  public static List<MergeSource> of(List<SegmentState> segments, SegmentMerger merger) {
    List<MergeSource> runs = new ArrayList<>();
    SortBuffer buffer = new SortBuffer(merger.layout().schema(), merger.budget());
    for (SegmentState segment : segments) {
      merger.cancellation().check();
      buffer.add(liveRows(segment).withBorrowedTexts(), runs::add);
    }
    buffer.flush(runs::add);
    return runs;
  }

  private static Batch liveRows(SegmentState segment) {
    Batch rows = ((InlineRows) segment.data()).batch();
    if (segment.deleted().count() == 0) {
      return rows;
    }
    int[] live = RoaringBitmap.flip(segment.deleted().recent(), 0L, rows.size()).toArray();
    return rows.gather(live, live.length);
  }
}
