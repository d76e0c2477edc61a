package dev.daybook.storage.internal.engine;

import dev.daybook.DaybookException;
import dev.daybook.core.work.FlightRecording;
import dev.daybook.storage.contract.StaleSnapshotException;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.catalog.TableState;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.rewrite.Merge;
import dev.daybook.storage.internal.rewrite.MergePolicy;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.TableLayout;
import java.util.List;
import java.util.function.Supplier;

/**
 * The merges of a table's segments that were written for one of its states.
 *
 * @param layout the layout that the new segments were written in
 */
public record TableMerges(TableLayout layout, List<Merge> merges) {
  static TableMerges write(TableState basis, MergePolicy policy, SegmentMerger merger) {
    Supplier<TableMerges> work =
        () -> new TableMerges(basis.layout(), policy.write(basis.segments(), merger));
    return FlightRecording.isOn() ? MergeEvent.record(storeOf(merger), basis, work) : work.get();
  }

  private static String storeOf(SegmentMerger merger) {
    return merger.files().disk().nameOf(merger.files().resolve(""));
  }

  /** Tells the host's log of a merge that failed, since no caller hears of it. */
  static void reportPutOff(String store, Throwable failure) {
    // Another writer may be in the way, or have swept a file. That passes by itself.
    boolean passes =
        failure instanceof StaleSnapshotException
            || (failure instanceof DaybookException known
                && (known.kind() == DaybookException.Kind.LOCKED
                    || known.kind() == DaybookException.Kind.CANCELLED));
    System.getLogger("dev.daybook")
        .log(
            passes ? System.Logger.Level.DEBUG : System.Logger.Level.WARNING,
            "A merge in "
                + store
                + " failed and is put off. No commit is lost. "
                + failure.getMessage(),
            failure instanceof DaybookException ? null : failure);
  }

  /** Merges as the table's size suggests. A damaged old segment must not keep rows inline. */
  static TableMerges automatic(TableState basis, SegmentMerger merger) {
    try {
      return write(basis, MergePolicy.AUTOMATIC, merger);
    } catch (DaybookException e) {
      if (e.kind() != DaybookException.Kind.CORRUPT) {
        throw e;
      }
      reportPutOff(storeOf(merger), e);
      return write(basis, MergePolicy.INLINE, merger);
    }
  }

  /** Takes the state that they were written for, or a later one. */
  public TableState applyTo(TableState state) {
    List<SegmentState> segments = state.segments();
    for (Merge merge : merges) {
      segments = merge.applyTo(segments);
    }
    return state.withSegments(segments);
  }

  /** Also shares the new segments with each state for undo that can read them. */
  public TableEntry applyTo(TableEntry table) {
    return table
        .withState(applyTo(table.state()))
        .withUndo(
            table.undo().stream()
                .map(earlier -> earlier.layout().equals(layout) ? applyTo(earlier) : earlier)
                .toList());
  }
}
