package dev.daybook.storage.internal.engine;

import dev.daybook.Column;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.value.Names;
import dev.daybook.storage.contract.Constraints;
import dev.daybook.storage.contract.FollowedFile;
import dev.daybook.storage.contract.RowAppender;
import dev.daybook.storage.contract.RowWriter;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SourceFile;
import dev.daybook.storage.contract.TableChange;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.contract.TableSnapshot;
import dev.daybook.storage.internal.append.BufferedAppender;
import dev.daybook.storage.internal.append.StagingSink;
import dev.daybook.storage.internal.catalog.Listing;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.catalog.TableState;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.key.TableKeys;
import dev.daybook.storage.internal.read.OpenSegment;
import dev.daybook.storage.internal.rewrite.Merge;
import dev.daybook.storage.internal.rewrite.MergePolicy;
import dev.daybook.storage.internal.segment.InlineRows;
import dev.daybook.storage.internal.segment.SegmentData;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.TableLayout;
import dev.daybook.storage.internal.sort.SortingRowWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Changes the table under one name. All that it stages is kept by its transaction. */
final class StagedTable implements TableChange {
  /** A transaction keeps its rows inline at least until they would fill this many logs. */
  private static final int LEAST_INLINE_LOGS = 4;

  private final StoreEngine engine;
  private final StoreTransaction transaction;
  private final CatalogEditor editor;
  private final String name;

  StagedTable(StoreEngine engine, StoreTransaction transaction, CatalogEditor editor, String name) {
    this.engine = engine;
    this.transaction = transaction;
    this.editor = editor;
    this.name = name;
  }

  @Override
  public Optional<TableSnapshot> snapshot() {
    synchronized (transaction) {
      return Optional.ofNullable(transaction.staged(name).entry(0)).map(engine::open);
    }
  }

  @Override
  public void define(TableSchema schema) {
    change(
        staged -> {
          LayoutRules.check(schema);
          // Other processes may write rows for what is defined here.
          editor.touchFiles();
          TableState old = staged.state();
          if (old == null) {
            return staged.with(created(staged, schema));
          } else if (old.layout().schema().equals(schema)) {
            return staged;
          }
          TableState state = withoutDeletedRowsThatDoNotFit(folded(old), schema);
          return staged.with(
              state.withLayout(LayoutRules.widen(state.layout(), schema, state.segments())));
        });
  }

  private TableState created(Staged staged, TableSchema schema) {
    LayoutRules.checkName("table", name);
    transaction.state().checkFree(name);
    TableEntry base = staged.base();
    return TableState.empty(
        base != null && Names.match(base.state().name(), name) ? base.state().name() : name,
        staged.cleared() == null
            ? TableLayout.of(schema)
            : LayoutRules.replace(staged.cleared(), schema),
        staged.earlierSteps());
  }

  /** A segment's bounds include its deleted rows, which must not stop a column from widening. */
  private TableState withoutDeletedRowsThatDoNotFit(TableState state, TableSchema schema) {
    List<SegmentState> segments = state.segments();
    for (SegmentState segment : state.segments()) {
      if (segment.deleted().count() > 0 && !LayoutRules.fits(state.layout(), segment, schema)) {
        segments = new Merge(List.of(segment), editor.merger(state.layout())).applyTo(segments);
      }
    }
    return state.withSegments(segments);
  }

  /** Inline rows have their table's columns, so they go to files before those change. */
  private TableState folded(TableState state) {
    return editor.merge(state, MergePolicy.INLINE).applyTo(state);
  }

  @Override
  public void constrain(Constraints constraints) {
    alter(
        state -> {
          if (state.liveRows() > 0) {
            throw new IllegalStateException("The table has rows");
          }
          return state
              .withSegments(List.of())
              .withLayout(LayoutRules.constrain(state.layout(), constraints));
        });
  }

  @Override
  public void addColumn(Column column, boolean notNull, @Nullable Object defaultValue) {
    alter(
        state -> {
          if (notNull && defaultValue == null && state.liveRows() > 0) {
            throw LayoutRules.refusal(
                column, "is NOT NULL, so it needs a DEFAULT for the rows that the table has");
          }
          TableLayout layout =
              LayoutRules.add(
                  state.layout(),
                  column,
                  notNull,
                  defaultValue,
                  engine.settings().clock().instant());
          return folded(state).withLayout(layout);
        });
  }

  @Override
  public void dropColumn(int column) {
    alter(
        state -> {
          TableLayout layout = LayoutRules.drop(state.layout(), column);
          return folded(state).withLayout(layout).erasing(state);
        });
  }

  @Override
  public void renameColumn(int column, String newName) {
    alter(state -> state.withLayout(LayoutRules.rename(state.layout(), column, newName)));
  }

  @Override
  public void rename(String newName) {
    synchronized (transaction) {
      LayoutRules.checkName("table", newName);
      Staged staged = transaction.staged(name);
      if (!Names.match(name, newName)) {
        transaction.state().checkUnread(name);
        transaction.state().checkFree(newName);
        // A table of the new name that this transaction dropped stays dropped.
        transaction.stage(name, transaction.staged(newName).ending("drop", List.of()));
      }
      transaction.stage(
          newName, staged.with(stateOf(staged).withName(newName)).ending("alter", List.of()));
    }
  }

  @Override
  public void clear() {
    change(
        staged ->
            staged.emptied(staged.state() == null ? staged.cleared() : staged.state().layout()));
  }

  @Override
  public boolean drop() {
    synchronized (transaction) {
      boolean exists = transaction.staged(name).state() != null;
      if (exists) {
        transaction.state().checkUnread(name);
        change(staged -> staged.emptied(null).ending("drop", List.of()));
      }
      return exists;
    }
  }

  @Override
  public RowWriter newRows() {
    synchronized (transaction) {
      TableLayout layout = stateOf(transaction.staged(name)).layout();
      RowWriter writer =
          new SortingRowWriter(
              editor.merger(layout), added -> adopt(layout, SegmentState.of(added)));
      transaction.closeAtEnd(writer);
      return writer;
    }
  }

  @Override
  public RowAppender newAppender() {
    return appender(stagingSink(), true);
  }

  @Override
  public RowAppender newVisibleAppender() {
    return appender(stagingSink(), false);
  }

  @Override
  public RowAppender newAppender(Consumer<Batch> sink) {
    return appender(sink::accept, true);
  }

  /** One statement of many gathers its rows inline, or each would write a small segment. */
  private StagingSink stagingSink() {
    synchronized (transaction) {
      Staged staged = transaction.staged(name);
      long room = staged.rowsAdded() > 0 ? inlineRoom(stateOf(staged)) / 2 : 0;
      return new StagingSink(this::newRows, this::addInline, room);
    }
  }

  /** A table with a key gathers no more than it must, as each new key is sought in each segment. */
  private long inlineRoom(TableState state) {
    return state.layout().hasKey() ? 0 : transaction.inlineRoom();
  }

  private RowAppender appender(BufferedAppender.Sink sink, boolean takesHidden) {
    synchronized (transaction) {
      TableState state = stateOf(transaction.staged(name));
      return new BufferedAppender(
          state.layout(), state.lastId(), takesHidden, engine.settings().clock(), sink);
    }
  }

  private void addInline(Batch rows) {
    change(
        staged -> {
          TableState state = stateOf(staged);
          if (state.layout().hasKey()) {
            try (TableKeys keys = engine.open(TableEntry.of(state)).openKeys()) {
              keys.checkNew(state.layout().keysOf(rows));
            }
          }
          SegmentData last =
              state.segments().isEmpty()
                  ? null
                  : state.segments().get(state.segments().size() - 1).data();
          state =
              state.plusInline(
                  last instanceof InlineRows open && open.hasRoomFor(rows.size())
                      ? open.id()
                      : FileIds.next(),
                  rows);
          long committed = staged.base() == null ? 0 : staged.base().state().inlineBytes();
          long room = Math.max(LEAST_INLINE_LOGS * engine.logBytes(), inlineRoom(state));
          if (state.inlineBytes() - committed > room) {
            state =
                staged.unchecked().isEmpty()
                    ? TableMerges.automatic(state, editor.merger(state.layout())).applyTo(state)
                    : folded(state);
          }
          return staged.adding(state, rows.size(), Set.of());
        });
  }

  @Override
  public void adopt(byte[] receipt) {
    TableState written = engine.reopen(receipt).entry().state();
    adopt(written.layout(), written.segments());
  }

  /**
   * Stages segments that were written to the store's directory in a layout that the table has had.
   */
  private void adopt(TableLayout written, List<SegmentState> added) {
    change(
        staged -> {
          editor.touchFiles();
          TableState state = stateOf(staged);
          LayoutRules.widen(written, state.layout().schema(), added);
          List<SegmentState> segments = new ArrayList<>(state.segments());
          Set<Long> ids = new HashSet<>();
          long rows = 0;
          for (SegmentState segment : added) {
            if (segments.stream().noneMatch(known -> known.id() == segment.id())) {
              ((SegmentInfo) segment.data()).checkFilesExist(engine.files());

              segments.add(segment);
              ids.add(segment.id());
              rows += segment.liveRows();
            }
          }
          return staged.adding(state.withSegments(segments), rows, ids);
        });
  }

  @Override
  public void delete(Segment segment, RoaringBitmap rows) {
    if (rows.isEmpty()) {
      return;
    } else if (Integer.compareUnsigned(rows.last(), segment.rowCount()) >= 0) {
      throw new IllegalArgumentException("The segment has no row " + rows.last());
    }
    change(
        staged -> {
          TableState state = stateOf(staged);
          SegmentState present =
              state.segments().stream()
                  .filter(known -> known.id() == segment.id())
                  .findFirst()
                  .orElseThrow(() -> new IllegalArgumentException("The table has no such segment"));
          RoaringBitmap fresh =
              RoaringBitmap.andNot(
                  ((OpenSegment) segment).toStoredRows(rows),
                  present.deleted().all(engine.files()));
          fresh.runOptimize();
          // A row that goes in the step that added it was never in the table.
          long unadded = staged.unchecked().contains(segment.id()) ? fresh.getLongCardinality() : 0;
          return fresh.isEmpty()
              ? staged
              : staged.adding(state.minus(segment.id(), fresh), -unadded, Set.of());
        });
  }

  @Override
  public void setSettings(Map<String, String> pairs) {
    alter(
        state ->
            pairs.equals(state.settings())
                ? state
                : state.withSettings(Collections.unmodifiableMap(new LinkedHashMap<>(pairs))));
  }

  @Override
  public void setFollowedFiles(List<FollowedFile> files) {
    alter(
        state -> {
          editor.touchFiles();
          return state.withListing(Listing.write(files, engine.files()));
        });
  }

  @Override
  public void forgetLoads() {
    change(staged -> staged.withoutLoads(stateOf(staged)));
  }

  @Override
  public void endStep(String action, List<SourceFile> files) {
    change(
        staged -> {
          TableState state = stateOf(staged);
          if (state.layout().hasKey() && !staged.unchecked().isEmpty()) {
            try (TableKeys keys = engine.open(TableEntry.of(state)).openKeys()) {
              keys.checkSegments(staged.unchecked(), editor.cancellation());
            }
          }
          return staged.ending(action, files);
        });
  }

  private void alter(UnaryOperator<TableState> change) {
    change(staged -> staged.with(change.apply(stateOf(staged))));
  }

  private void change(UnaryOperator<Staged> change) {
    synchronized (transaction) {
      transaction.stage(name, change.apply(transaction.staged(name)));
    }
  }

  private static TableState stateOf(Staged staged) {
    if (staged.state() == null) {
      throw new IllegalStateException("The table has no schema yet");
    }
    return staged.state();
  }
}
