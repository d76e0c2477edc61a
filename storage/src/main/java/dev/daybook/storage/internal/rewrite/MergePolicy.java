package dev.daybook.storage.internal.rewrite;

import dev.daybook.core.batch.Batch;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Chooses the segments to merge. Only neighbours merge, so rows of one day keep their order. */
public enum MergePolicy {
  /** Only writes inline rows to files, which every other policy does too. */
  INLINE {
    @Override
    int endOfMerge(List<SegmentState> segments, int first, SegmentMerger merger) {
      return first;
    }
  },

  /**
   * Keeps the number of segments near the logarithm of the table's size. A row's segment grows by
   * half or more each time it is rewritten, so that happens a logarithmic number of times too.
   */
  AUTOMATIC {
    @Override
    int endOfMerge(List<SegmentState> segments, int first, SegmentMerger merger) {
      int best = segments.get(first).isMostlyDeleted() ? first + 1 : first;
      long rows = 0;
      long largest = 0;
      for (int end = first + 1; end <= segments.size(); end++) {
        int live = segments.get(end - 1).liveRows();
        if (live > merger.budget().segmentRows() / 2) {
          break;
        }
        rows += live;
        largest = Math.max(largest, live);
        if (end - first >= MIN_SEGMENTS && (rows <= Batch.ROWS || 3 * largest <= 2 * rows)) {
          best = end;
        }
      }
      return best;
    }
  },

  /** Rewrites each segment that holds a deleted row or a dropped column. */
  ERASING {
    @Override
    int endOfMerge(List<SegmentState> segments, int first, SegmentMerger merger) {
      return holdsRemains(segments.get(first), merger.layout()) ? first + 1 : first;
    }
  },

  /** Leaves as few segments as can be, and no deleted row or dropped column. */
  FULL {
    @Override
    int endOfMerge(List<SegmentState> segments, int first, SegmentMerger merger) {
      long rows = segments.stream().mapToLong(SegmentState::liveRows).sum();
      int segmentRows = merger.budget().segmentRows();
      return segments.size() > (rows + segmentRows - 1) / segmentRows
              || segments.stream().anyMatch(segment -> holdsRemains(segment, merger.layout()))
          ? segments.size()
          : first;
    }
  };

  private static final int MIN_SEGMENTS = 3;

  /** Returns the end of the segments to merge from {@code first} on, or {@code first} for none. */
  abstract int endOfMerge(List<SegmentState> segments, int first, SegmentMerger merger);

  private static boolean holdsRemains(SegmentState segment, TableLayout layout) {
    return segment.deleted().count() > 0
        || (segment.data() instanceof SegmentInfo info
            && !Set.copyOf(layout.ids()).containsAll(info.columns().keySet()));
  }

  /** Writes the merged segments. */
  public List<Merge> write(List<SegmentState> segments, SegmentMerger merger) {
    List<Merge> merges = new ArrayList<>();
    for (int first = 0; first < segments.size(); ) {
      int end = endOfMerge(segments, first, merger);
      while (end < segments.size() && segments.get(end).isInline()) {
        end++;
      }
      if (end > first) {
        merges.add(new Merge(segments.subList(first, end), merger));
      }
      first = Math.max(end, first + 1);
    }
    return merges;
  }
}
