package dev.daybook.storage.internal.rewrite;

import dev.daybook.core.batch.Batch;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.merge.MergeSource;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.read.OpenSegment;
import dev.daybook.storage.internal.segment.DeletedRows;
import dev.daybook.storage.internal.segment.InlineRows;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.StoreFiles;
import dev.daybook.storage.internal.sort.InlineRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Neighbouring segments, and the new ones that hold their live rows. The new ones can take their
 * place in any state that has gone on from them, whatever it has since deleted or added. So a merge
 * needs no lock while it writes, and undo holds no second copy of the rows.
 */
public final class Merge {
  private final StoreFiles files;
  private final List<OpenSegment> sources;
  private final List<SegmentInfo> merged;

  /** For the inline rows that came after those that were merged. */
  private final long restId = FileIds.next();

  /** Writes the new segments. */
  public Merge(List<SegmentState> segments, SegmentMerger merger) {
    files = merger.files();
    sources =
        segments.stream()
            .map(segment -> OpenSegment.uncached(files, segment, merger.layout()))
            .toList();
    int firstInline = segments.size();
    while (firstInline > 0 && segments.get(firstInline - 1).isInline()) {
      firstInline--;
    }
    List<MergeSource> rows = new ArrayList<>(merger.open(segments.subList(0, firstInline)));
    rows.addAll(InlineRuns.of(segments.subList(firstInline, segments.size()), merger));
    merged = merger.merge(rows);
  }

  /** Throws if another writer has swept the new files away. */
  public void checkFilesExist() {
    merged.forEach(segment -> segment.checkFilesExist(files));
  }

  /** Returns the same rows with the new segments among them, or unchanged if those do not fit. */
  public List<SegmentState> applyTo(List<SegmentState> segments) {
    int first = 0;
    while (first < segments.size() && segments.get(first).id() != sources.get(0).id()) {
      first++;
    }
    int end = first + sources.size();
    if (end > segments.size() || !goesOnFromSources(segments.subList(first, end))) {
      return segments;
    }
    List<SegmentState> result = new ArrayList<>(segments.subList(0, first));
    result.addAll(withDeletionsOf(segments.subList(first, end)));
    result.addAll(rest(segments.get(end - 1), sources.get(sources.size() - 1).rowCount()));
    result.addAll(segments.subList(end, segments.size()));
    return List.copyOf(result);
  }

  private boolean goesOnFromSources(List<SegmentState> later) {
    for (int source = 0; source < sources.size(); source++) {
      SegmentState then = sources.get(source).state();
      SegmentState now = later.get(source);
      if (now.id() != then.id()
          || now.data().rows() < then.data().rows()
          || now.deleted().count() < then.deleted().count()
          || (then.deleted().count() > 0
              && !now.deleted().all(files).contains(then.deleted().all(files)))) {
        return false;
      }
    }
    return true;
  }

  private List<SegmentState> withDeletionsOf(List<SegmentState> later) {
    List<RoaringBitmap> deleted = Stream.generate(RoaringBitmap::new).limit(merged.size()).toList();
    for (int source = 0; source < sources.size(); source++) {
      OpenSegment segment = sources.get(source);
      RoaringBitmap since =
          RoaringBitmap.andNot(
              later.get(source).deleted().all(files), segment.state().deleted().all(files));
      since.remove(segment.rowCount(), (long) Integer.MAX_VALUE);
      for (int row : segment.toReadRows(since)) {
        long position = positionOf(source, row);
        int target = 0;
        while (position >= merged.get(target).rows()) {
          position -= merged.get(target++).rows();
        }
        deleted.get(target).add((int) position);
      }
    }
    return IntStream.range(0, merged.size())
        .mapToObj(
            target ->
                new SegmentState(merged.get(target), DeletedRows.NONE.plus(deleted.get(target))))
        .toList();
  }

  /**
   * Counts the merged rows before one. They are in the order of their days, then of their sources.
   */
  private long positionOf(int source, int row) {
    DayDirectory own = sources.get(source).days();
    int run = own.runOfRow(row);
    long position = 0;
    for (int other = 0; other < sources.size(); other++) {
      DayDirectory days = sources.get(other).days();
      int runsBefore;
      if (run < own.dayCount()) {
        runsBefore = days.runAtOrAfter(own.day(run) + (other < source ? 1 : 0));
      } else {
        runsBefore = other < source ? days.runCount() : days.dayCount();
      }
      int before = other == source ? row : days.firstRow(runsBefore);
      position += before - sources.get(other).deletedRows().rangeCardinality(0, before);
    }
    return position;
  }

  private List<SegmentState> rest(SegmentState last, int mergedRows) {
    if (last.data().rows() == mergedRows) {
      return List.of();
    }
    Batch rows = ((InlineRows) last.data()).batch();
    RoaringBitmap deleted = RoaringBitmap.addOffset(last.deleted().recent(), -mergedRows);
    return List.of(
        new SegmentState(
            InlineRows.of(restId, rows.slice(mergedRows, rows.size())),
            DeletedRows.NONE.plus(deleted)));
  }
}
