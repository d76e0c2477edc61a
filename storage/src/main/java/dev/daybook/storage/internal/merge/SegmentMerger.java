package dev.daybook.storage.internal.merge;

import dev.daybook.Cancellation;
import dev.daybook.core.work.FlightRecording;
import dev.daybook.core.work.Workers;
import dev.daybook.storage.internal.io.SpillEvent;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.StoreFiles;
import dev.daybook.storage.internal.segment.TableLayout;
import java.util.ArrayList;
import java.util.List;

/** Writes the live rows of sources as segments whose days do not overlap, a column to a thread. */
public record SegmentMerger(
    StoreFiles files,
    TableLayout layout,
    WriteBudget budget,
    Workers workers,
    Cancellation cancellation) {

  /** Writes synced segments. Rows of one day keep the order of their sources. */
  public List<SegmentInfo> merge(List<? extends MergeSource> sources) {
    return write(sources, false);
  }

  /** Writes segments that only a later merge will read. */
  public List<SegmentInfo> spill(List<? extends MergeSource> sources) {
    SpillEvent event = FlightRecording.isOn() ? SpillEvent.start("load", files.resolve("")) : null;
    List<SegmentInfo> spilled = write(sources, true);
    if (event != null) {
      event.finish(spilled.stream().mapToLong(SegmentInfo::bytes).sum());
    }
    return spilled;
  }

  /** Opens segments for a merge. If they are too many to read at once, it merges some first. */
  public List<SegmentSource> open(List<SegmentState> segments) {
    return SegmentSource.of(files, narrow(segments), layout);
  }

  /**
   * Merges neighbours into temporary segments until few enough are left, or merging gains nothing.
   */
  private List<SegmentState> narrow(List<SegmentState> segments) {
    if (segments.size() <= WriteBudget.FAN_IN) {
      return segments;
    }
    List<SegmentState> fewer = new ArrayList<>();
    for (int from = 0; from < segments.size(); from += WriteBudget.FAN_IN) {
      int to = Math.min(segments.size(), from + WriteBudget.FAN_IN);
      fewer.addAll(
          SegmentState.of(spill(SegmentSource.of(files, segments.subList(from, to), layout))));
    }
    return fewer.size() > segments.size() / 2 ? fewer : narrow(fewer);
  }

  private List<SegmentInfo> write(List<? extends MergeSource> sources, boolean temporary) {
    List<SegmentInfo> segments = new ArrayList<>();
    MergePlanner planner = new MergePlanner(sources, budget);
    for (MergePlan plan = planner.next(); plan != null; plan = planner.next()) {
      segments.add(new SegmentWriter(this, sources, plan, temporary).write());
    }
    return segments;
  }
}
