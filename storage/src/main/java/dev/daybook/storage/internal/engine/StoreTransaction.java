package dev.daybook.storage.internal.engine;

import dev.daybook.core.value.Names;
import dev.daybook.storage.contract.RowWriter;
import dev.daybook.storage.contract.StoreSnapshot;
import dev.daybook.storage.contract.TableChange;
import dev.daybook.storage.contract.Transaction;
import dev.daybook.storage.contract.View;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.catalog.Step;
import dev.daybook.storage.internal.catalog.StoreState;
import dev.daybook.storage.internal.catalog.TableEntry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Stages changes as immutable values, and as files that no catalog lists yet. Closing the store may
 * close it at any time, so it and its tables work under its monitor.
 */
final class StoreTransaction implements Transaction {
  /** The most dropped tables that are kept for undo. */
  private static final int DROPPED_TABLES = 10;

  private final StoreEngine engine;
  private final CatalogEditor editor;
  private final List<RowWriter> writers = new ArrayList<>();

  /** By folded name, the tables that have been changed. The map is replaced, and never changed. */
  private Map<String, Staged> tables = Map.of();

  /** The store with the new views and settings. Its tables are those of the last commit. */
  private StoreState store;

  private boolean ended;

  StoreTransaction(StoreEngine engine, CatalogEditor editor) {
    this.engine = engine;
    this.editor = editor;
    store = editor.catalog().present();
  }

  @Override
  public synchronized StoreSnapshot snapshot() {
    return ended ? engine.snapshot() : engine.view(editor.catalog().withPresent(state()));
  }

  /** Returns the store with all that has been staged. */
  StoreState state() {
    StoreState state = store;
    for (Map.Entry<String, Staged> table : tables.entrySet()) {
      state = state.withTable(table.getKey(), table.getValue().entry(0));
    }
    return state;
  }

  @Override
  public TableChange table(String name) {
    return new StagedTable(engine, this, editor, name);
  }

  Staged staged(String name) {
    checkOpen();
    Staged staged = tables.get(Names.fold(name));
    return staged != null ? staged : Staged.of(store.table(name));
  }

  void stage(String name, Staged staged) {
    Map<String, Staged> changed = new HashMap<>(tables);
    changed.put(Names.fold(name), staged);
    tables = changed;
  }

  /** Returns each changed table's share of the room for inline rows. */
  long inlineRoom() {
    return engine.inlineRoom() / Math.max(1, tables.size());
  }

  void closeAtEnd(RowWriter writer) {
    writers.add(writer);
  }

  @Override
  public synchronized void defineView(View view) {
    checkOpen();
    LayoutRules.checkName("view", view.name());
    state().withView(view.name(), null).checkFree(view.name());
    store = store.withView(view.name(), view);
  }

  @Override
  public synchronized void dropView(String name) {
    checkOpen();
    store.checkUnread(name);
    store = store.withView(name, null);
  }

  @Override
  public synchronized void setSettings(Map<String, String> settings) {
    checkOpen();
    store = store.withSettings(Collections.unmodifiableMap(new LinkedHashMap<>(settings)));
  }

  @Override
  public synchronized boolean hasChanges() {
    return changesDefinitions()
        || tables.values().stream().anyMatch(table -> table.action() != null);
  }

  private boolean changesDefinitions() {
    StoreState before = editor.catalog().present();
    return !store.views().equals(before.views()) || !store.settings().equals(before.settings());
  }

  @Override
  public synchronized Savepoint savepoint() {
    Map<String, Staged> oldTables = tables;
    StoreState oldStore = store;
    int oldWriters = writers.size();
    return () -> {
      synchronized (this) {
        closeWriters(oldWriters);
        tables = oldTables;
        store = oldStore;
      }
    };
  }

  @Override
  public void commit() {
    publish().run();
  }

  private synchronized Runnable publish() {
    checkOpen();
    ended = true;
    closeWriters(0);
    long now = engine.settings().clock().millis();
    Catalog next = editor.catalog().withPresent(store);
    List<TableEntry> changed = new ArrayList<>();
    boolean rowsOnly = !changesDefinitions();
    for (Map.Entry<String, Staged> table : tables.entrySet()) {
      Staged staged = table.getValue();
      if (!staged.unchecked().isEmpty() || staged.cleared() != null) {
        throw new IllegalStateException("A step has not been ended");
      } else if (staged.action() == null) {
        TableEntry relisted = staged.relisted();
        if (relisted != null) {
          next = next.withTable(relisted);
          rowsOnly = false;
        }
        continue;
      }
      TableEntry entry = staged.entry(now);
      if (entry != null) {
        entry = editor.withRetention(entry);
        changed.add(entry);
      } else if (staged.base() != null) {
        next = withDropped(next, staged.base(), now);
      }
      next = next.withPresent(next.present().withTable(table.getKey(), entry));
      rowsOnly &=
          entry != null
              && staged.base() != null
              && staged.base().state().name().equals(entry.state().name());
    }
    return editor.commit(next, changed, rowsOnly);
  }

  private static Catalog withDropped(Catalog catalog, TableEntry table, long now) {
    Step drop = new Step(now, "drop", 0, table.state().liveRows(), 0, List.of());
    Stream<TableEntry> others =
        catalog.dropped().stream()
            .filter(other -> !Names.match(other.state().name(), table.state().name()));
    return catalog.withDropped(
        Stream.concat(Stream.of(table.withHistory(table.history().plus(drop))), others)
            .limit(DROPPED_TABLES)
            .toList());
  }

  @Override
  public synchronized void close() {
    ended = true;
    try (editor) {
      closeWriters(0);
    } finally {
      engine.ended(this);
    }
  }

  private void closeWriters(int kept) {
    while (writers.size() > kept) {
      writers.remove(writers.size() - 1).close();
    }
  }

  private void checkOpen() {
    if (ended) {
      throw new IllegalStateException("The transaction has ended, or its store is closed");
    }
  }
}
