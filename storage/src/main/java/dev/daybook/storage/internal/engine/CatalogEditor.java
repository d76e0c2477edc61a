package dev.daybook.storage.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.core.work.FlightRecording;
import dev.daybook.core.work.MemoryPool;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.catalog.TableState;
import dev.daybook.storage.internal.commit.Head;
import dev.daybook.storage.internal.commit.LogRecord;
import dev.daybook.storage.internal.commit.WriterQueue;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.rewrite.MergePolicy;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.TableLayout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes the next commit, for the writer whose turn it is. Closing it removes what is needless. */
public final class CatalogEditor implements AutoCloseable {
  /** Undo beyond the last commit may hold as many bytes as the table has, or this many. */
  private static final long UNDO_BYTES = 64 << 20;

  /** Deleted rows move from the catalog to a file once they take this many bytes. */
  private static final int MOST_RECENT_DELETED_BYTES = 16 << 10;

  /** Writers that outrun the fold by this many logs do its work themselves. */
  private static final int MOST_LOGS_BEHIND = 16;

  private final StoreEngine engine;
  private final WriterQueue.Turn turn;
  private final Cancellation cancellation;
  private final Catalog base;
  private final long logBytes;
  private boolean touchedFiles;
  private MemoryPool.@Nullable Share memory;

  CatalogEditor(StoreEngine engine, WriterQueue.Turn turn, Cancellation cancellation) {
    this.engine = engine;
    this.turn = turn;
    this.cancellation = cancellation;
    base = turn.catalog();
    logBytes = engine.logBytes();
  }

  /** Returns the catalog as the turn found it. */
  public Catalog catalog() {
    return base;
  }

  Head head() {
    return turn.head();
  }

  Cancellation cancellation() {
    return cancellation;
  }

  /** Says that files may have been written which no commit will list. */
  void touchFiles() {
    touchedFiles = true;
  }

  SegmentMerger merger(TableLayout layout) {
    touchFiles();
    memory = memory == null ? engine.openWriterMemory() : memory;
    return engine.merger(layout, memory, cancellation);
  }

  public TableMerges merge(TableState basis, MergePolicy policy) {
    return TableMerges.write(basis, policy, merger(basis.layout()));
  }

  /**
   * Commits a transaction, through the log if it can. Returns what waits for the sync, which the
   * caller runs once it holds no monitor.
   *
   * @param changed the tables of {@code next} that have a new step of history
   * @param rowsOnly whether no table or view was created, dropped or renamed
   */
  Runnable commit(Catalog next, List<TableEntry> changed, boolean rowsOnly) {
    cancellation.check();
    if (rowsOnly && !touchedFiles && changed.isEmpty()) {
      return turn.pass();
    }
    if (rowsOnly && !touchedFiles && fitsLog(changed)) {
      byte[] record = LogRecord.of(base.present(), changed);
      if (record.length <= logBytes / 4) {
        Runnable sync = recorded(next, true, turn.append(record, next));
        return () -> {
          sync.run();
          engine.folder().foldIfDue();
        };
      }
    }
    if (!rowsOnly || !changed.isEmpty()) {
      publish(merged(next, changed));
    }
    return () -> {};
  }

  private boolean fitsLog(List<TableEntry> changed) {
    for (TableEntry table : changed) {
      TableEntry before = requireNonNull(base.present().table(table.state().name()));
      // A record takes at least an eighth of the rows' bytes, so more rows are not worth encoding.
      if (table.state().inlineBytes() - before.state().inlineBytes() > 2 * logBytes
          || !LogRecord.canHold(before, table)) {
        return false;
      }
    }
    return turn.canAppend() && turn.head().logEnd() < MOST_LOGS_BEHIND * logBytes;
  }

  private Catalog merged(Catalog next, List<TableEntry> changed) {
    // The rows of a first commit are as its writer laid them out, and stay so.
    Set<String> withNewRows =
        changed.stream()
            .filter(table -> table.history().size() > 1)
            .filter(
                table ->
                    table.history().last().rowsAdded() + table.history().last().rowsDeleted() > 0)
            .map(table -> table.state().name())
            .collect(Collectors.toSet());
    try {
      return next.withPresent(
          next.present()
              .mapTables(
                  table ->
                      withNewRows.contains(table.state().name())
                              || table.state().inlineBytes() > logBytes
                          ? merged(table)
                          : table));
    } catch (DaybookException e) {
      // Merging only buys speed, so a full disk must not stop the commit.
      TableMerges.reportPutOff(engine.name(), e);
      turn.sweep(next.files());
      return next;
    }
  }

  /**
   * Leaves the rows of the last commit apart, so that undoing it needs no second copy of others.
   */
  private TableEntry merged(TableEntry table) {
    TableState state = table.state();
    TableState before = table.undo().isEmpty() ? state : table.undo().get(0);
    TableState basis =
        state.appendsTo(before) && state.inlineBytes() <= logBytes / 4 ? before : state;
    return limitUndo(TableMerges.automatic(basis, merger(basis.layout())).applyTo(table));
  }

  static TableEntry limitUndo(TableEntry table) {
    return table.limitingUndo(Math.max(UNDO_BYTES, table.state().bytes()), 1);
  }

  /** Gives a table the retention that this store was opened with, if any. */
  public TableEntry withRetention(TableEntry table) {
    Duration retention = engine.settings().retention();
    return retention == null ? table : table.withRetention(retention.toMillis());
  }

  /** Replaces the catalog. The files that it no longer needs stay for their table's retention. */
  public void publish(Catalog next) {
    touchFiles();
    Catalog settled = next.withPresent(next.present().mapTables(this::filed));
    replace(settled.withRetained(retained(settled)));
  }

  /** Replaces the catalog, and removes for good every file that it does not need. */
  public void publishAndErase(Catalog next) {
    replace(next.withRetained(List.of()));
    engine.directory().sweep(turn.head(), Set.of());
    engine.directory().syncNames();
  }

  private void replace(Catalog next) {
    touchFiles();
    cancellation.check();
    recorded(next, false, () -> turn.replace(next)).run();
  }

  private Runnable recorded(Catalog next, boolean logged, Runnable commit) {
    return FlightRecording.isOn()
        ? () -> CommitEvent.record(engine.name(), base.present(), next.present(), logged, commit)
        : commit;
  }

  /** Moves long history and many deleted rows to files. */
  private TableEntry filed(TableEntry table) {
    List<SegmentState> segments =
        table.state().segments().stream()
            .map(
                segment ->
                    segment.deleted().recent().serializedSizeInBytes() > MOST_RECENT_DELETED_BYTES
                        ? new SegmentState(
                            segment.data(), segment.deleted().writeFile(engine.files()))
                        : segment)
            .toList();
    return table
        .withState(table.state().withSegments(segments))
        .withHistory(table.history().paged(engine.files()));
  }

  private List<Catalog.Retained> retained(Catalog next) {
    long now = engine.settings().clock().millis();
    List<Catalog.Retained> kept = new ArrayList<>(next.retained());
    kept.removeIf(retained -> retained.untilEpochMillis() <= now);
    for (TableEntry old : base.present().tables().values()) {
      TableEntry successor = next.present().table(old.state().name());
      long retention = (successor == null ? old : successor).retentionMillis();
      if (retention > 0) {
        Set<String> staying =
            successor == null ? Set.of() : successor.state().files().collect(Collectors.toSet());
        List<SegmentState> replaced =
            old.state().segments().stream()
                .filter(segment -> !staying.containsAll(segment.files()))
                .toList();
        if (!replaced.isEmpty()) {
          kept.add(new Catalog.Retained(old.state().withSegments(replaced), now + retention));
        }
      }
    }
    return kept;
  }

  @Override
  public void close() {
    if (memory != null) {
      memory.close();
    }
    try (turn) {
      if (touchedFiles) {
        touchedFiles = false;
        turn.sweep(Set.of());
      }
    }
  }
}
