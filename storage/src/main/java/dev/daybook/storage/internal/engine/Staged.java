package dev.daybook.storage.internal.engine;

import static java.util.Objects.requireNonNullElse;

import dev.daybook.storage.contract.SourceFile;
import dev.daybook.storage.internal.catalog.History;
import dev.daybook.storage.internal.catalog.Listing;
import dev.daybook.storage.internal.catalog.Step;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.catalog.TableState;
import dev.daybook.storage.internal.segment.TableLayout;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a transaction has made of the table under one name.
 *
 * @param base the table as last committed, if there was one
 * @param state the table now, unless it is dropped or cleared
 * @param cleared the layout of a table that has been cleared, whose constraints will go on
 * @param action what history will show, once a step has ended
 * @param files the files that were read
 * @param unchecked the ids of new segments whose keys are yet to be checked
 */
record Staged(
    @Nullable TableEntry base,
    @Nullable TableState state,
    @Nullable TableLayout cleared,
    @Nullable String action,
    List<SourceFile> files,
    long rowsAdded,
    Set<Long> unchecked) {
  /** What history calls a commit of several kinds of step. */
  private static final String MIXED = "transaction";

  static Staged of(@Nullable TableEntry base) {
    return new Staged(base, base == null ? null : base.state(), null, null, List.of(), 0, Set.of());
  }

  int earlierSteps() {
    return base == null ? 0 : base.history().size();
  }

  /** Returns the table as last committed but for its listing, or null if that is the same too. */
  @Nullable TableEntry relisted() {
    return base == null || state == null || state.listing().equals(base.state().listing())
        ? null
        : base.withState(base.state().withListing(state.listing()));
  }

  Staged with(TableState next) {
    return new Staged(base, next, null, action, files, rowsAdded, unchecked);
  }

  Staged adding(TableState next, long rows, Set<Long> segmentIds) {
    Set<Long> ids = new HashSet<>(unchecked);
    ids.addAll(segmentIds);
    return new Staged(base, next, null, action, files, rowsAdded + rows, ids);
  }

  Staged emptied(@Nullable TableLayout layout) {
    return new Staged(base, null, layout, action, List.of(), 0, Set.of());
  }

  Staged withoutLoads(TableState now) {
    TableState next = now.withReplacedAt(earlierSteps()).withListing(Listing.NONE);
    return new Staged(base, next, null, action, List.of(), rowsAdded, unchecked);
  }

  Staged ending(String step, List<SourceFile> read) {
    List<SourceFile> all =
        read.isEmpty() ? files : Stream.concat(files.stream(), read.stream()).toList();
    return new Staged(
        base,
        state,
        cleared,
        action == null || action.equals(step) ? step : MIXED,
        all,
        rowsAdded,
        Set.of());
  }

  /**
   * Returns the table as a commit at this moment would leave it, or null if there would be none.
   */
  @Nullable TableEntry entry(long epochMillis) {
    if (state == null) {
      return null;
    }
    long deleted = (base == null ? 0 : base.state().liveRows()) + rowsAdded - state.liveRows();
    Step step =
        new Step(
            epochMillis,
            requireNonNullElse(action, MIXED),
            rowsAdded,
            deleted,
            state.liveRows(),
            files);
    return base == null
        ? TableEntry.of(state).withHistory(History.EMPTY.plus(step))
        : base.committing(state, step);
  }
}
