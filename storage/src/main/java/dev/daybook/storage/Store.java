package dev.daybook.storage;

import dev.daybook.Cancellation;
import dev.daybook.Column;
import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.core.work.OutOfHeap;
import dev.daybook.storage.contract.StaleSnapshotException;
import dev.daybook.storage.contract.TableChange;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.contract.Transaction;
import dev.daybook.storage.internal.catalog.History;
import dev.daybook.storage.internal.catalog.Step;
import dev.daybook.storage.internal.engine.StoreEngine;
import dev.daybook.storage.internal.io.HeapDisk;
import dev.daybook.storage.internal.io.LocalDisk;
import dev.daybook.storage.internal.maintenance.BackupCopier;
import dev.daybook.storage.internal.maintenance.Compactor;
import dev.daybook.storage.internal.maintenance.Purge;
import dev.daybook.storage.internal.maintenance.Snapshots;
import dev.daybook.storage.internal.maintenance.Undo;
import dev.daybook.storage.internal.maintenance.Verifier;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A directory of tables. Safe to share between threads, and other processes may have it open too.
 * Readers take no lock and see whole commits; writers take turns.
 *
 * <p>A refused input or a damaged file is a {@link DaybookException}. Names of tables and columns
 * match without regard to letter case.
 */
public final class Store implements AutoCloseable {
  private final StoreEngine engine;

  private Store(StoreEngine engine) {
    this.engine = engine;
  }

  /** Opens a store with the default options. See {@link #open(Path, StoreOptions)}. */
  public static Store open(Path directory) {
    return open(directory, StoreOptions.defaults());
  }

  /**
   * Opens a store. A directory that is empty or absent is a store with no tables, and nothing is
   * written until the first change.
   *
   * @throws DaybookException if the directory holds something else, or a store of a later format
   */
  public static Store open(Path directory, StoreOptions options) {
    return new Store(new StoreEngine(new LocalDisk(), directory, options.settings()));
  }

  /**
   * Opens a store that has no files, as for an application's tests. All that are open under one
   * name share their tables, which are gone once the last of them is closed.
   */
  public static Store openInMemory(String name, StoreOptions options) {
    return new Store(new StoreEngine(new HeapDisk(name), HeapDisk.DIRECTORY, options.settings()));
  }

  /**
   * Returns the store's directory, as an absolute path.
   *
   * @throws DaybookException if the store is in memory
   */
  public Path directory() {
    if (engine.directory().disk() instanceof HeapDisk) {
      throw new DaybookException(
          DaybookException.Kind.UNSUPPORTED,
          "The store " + engine.directory().name() + " is in memory, and has no directory");
    }
    return engine.directory().path();
  }

  /** Returns the names of the tables, sorted. */
  public List<String> tables() {
    return engine.snapshot().tableNames();
  }

  /**
   * Returns the columns, rows, dates and size of a table.
   *
   * @throws DaybookException if there is no such table
   */
  public TableInfo describe(String table) {
    while (true) {
      try {
        return Descriptions.of(engine.existingTable(table));
      } catch (StaleSnapshotException e) {
        // A commit came in between, so describe that one.
      }
    }
  }

  /**
   * Returns the columns that {@link #describe} and {@code SELECT *} leave out, such as the {@code
   * _file} of a table that follows a folder.
   *
   * @throws DaybookException if there is no such table
   */
  public List<TableInfo.ColumnStorage> hiddenColumns(String table) {
    return Descriptions.ofHiddenColumns(engine.existingTable(table));
  }

  /**
   * Creates an empty table in UTC, ordered by its first date or timestamp column if it has one.
   *
   * @throws DaybookException if the table exists, two columns share a name, or a decimal has more
   *     than 18 digits
   */
  public void createTable(String table, List<Column> columns) {
    int dateColumn =
        IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).type().isTemporal())
            .findFirst()
            .orElse(TableSchema.NONE);
    create(table, new TableSchema(columns, dateColumn, TableSchema.NONE, ZoneOffset.UTC));
  }

  /**
   * Creates an empty table that the named column orders, and whose timestamps are in a zone.
   *
   * @throws DaybookException as {@link #createTable(String, List)} does, or if the name is not that
   *     of a date or timestamp column
   */
  public void createTable(String table, List<Column> columns, String dateColumn, ZoneId zone) {
    int index =
        new TableSchema(columns, TableSchema.NONE, TableSchema.NONE, zone).indexOf(dateColumn);
    if (index == TableSchema.NONE) {
      List<String> names = columns.stream().map(Column::name).toList();
      throw new DaybookException(
          DaybookException.Kind.NOT_FOUND,
          "There is no column \"" + dateColumn + "\"." + Names.suggest(dateColumn, names));
    }
    create(table, new TableSchema(columns, index, TableSchema.NONE, zone));
  }

  private void create(String table, TableSchema schema) {
    try (Transaction transaction = engine.begin(new Cancellation())) {
      TableChange change = transaction.table(table);
      if (change.snapshot().isPresent()) {
        throw new DaybookException(
            DaybookException.Kind.BAD_INPUT, "The table \"" + table + "\" already exists");
      }
      change.define(schema);
      change.endStep("create", List.of());
      transaction.commit();
    }
  }

  /**
   * Returns an appender that adds rows to a table.
   *
   * @throws DaybookException if there is no such table
   */
  public Appender appender(String table) {
    return new Appender(engine, engine.existingTable(table).name());
  }

  /**
   * Removes a table, and returns whether there was one. Its files stay for {@link #undo} until
   * {@link #compact} or {@link #purge}, or until ten more tables have been dropped.
   *
   * @throws DaybookException if a view or the calendar reads the table
   */
  public boolean dropTable(String table) {
    if (engine.snapshot(table).isEmpty()) {
      return false;
    }
    try (Transaction transaction = engine.begin(new Cancellation())) {
      boolean dropped = transaction.table(table).drop();
      transaction.commit();
      return dropped;
    }
  }

  /**
   * Returns the commits of a table, oldest first. Merges and undone commits are not among them.
   *
   * @throws DaybookException if there is no such table
   */
  public List<Commit> history(String table) {
    List<Commit> commits = new ArrayList<>();
    for (Step step : engine.existingTable(table).history()) {
      commits.add(Descriptions.of(commits.size() + 1, step));
    }
    return List.copyOf(commits);
  }

  /**
   * Takes back the last commit of a table, with its changes to the schema and settings, and returns
   * it. Undoing the first commit removes the table, and a dropped table comes back. Up to ten
   * commits can be undone in a row.
   *
   * @throws DaybookException if there is no such table, or the files from before the commit are no
   *     longer kept
   */
  public Commit undo(String table) {
    History history = Undo.run(engine, table);
    return Descriptions.of(history.size(), history.last());
  }

  /**
   * Merges the segments of every table, and frees the space of deleted rows and old commits. A last
   * commit that only added rows can still be undone; others can if that holds less than 1 MB.
   */
  public Compaction compact() {
    return measured(Compactor::run);
  }

  /**
   * Leaves no trace of a deleted or replaced value in any file of the store. Nothing can be undone
   * after it, and dropped tables and columns are gone for good.
   *
   * @throws DaybookException that names each snapshot that would keep such a value
   */
  public Compaction purge() {
    return measured(Purge::run);
  }

  private Compaction measured(Consumer<StoreEngine> work) {
    int segments = segmentCount();
    long bytes = engine.directory().bytesOnDisk();
    try {
      work.accept(engine);
    } catch (OutOfMemoryError e) {
      throw new OutOfHeap(e);
    }
    return new Compaction(bytes, engine.directory().bytesOnDisk(), segments, segmentCount());
  }

  private int segmentCount() {
    return engine.catalog().present().tables().values().stream()
        .mapToInt(table -> table.state().segments().size())
        .sum();
  }

  /**
   * Pins the present state of every table and view under a name, until it is dropped.
   *
   * @throws DaybookException if a snapshot has the name
   */
  public Snapshot snapshot(String name) {
    return Descriptions.of(Snapshots.take(engine, name));
  }

  /** Returns the snapshots, oldest first. */
  public List<Snapshot> snapshots() {
    return engine.catalog().snapshots().stream().map(Descriptions::of).toList();
  }

  /** Removes a snapshot and the files that only it needs, and returns whether there was one. */
  public boolean dropSnapshot(String name) {
    return Snapshots.drop(engine, name);
  }

  /**
   * Makes a directory a whole, verified store with the last commit of this one, while others go on
   * writing. If it holds an earlier backup of this store, only what is new is copied.
   *
   * @throws DaybookException if the directory holds anything else, or a file of the store is
   *     damaged
   */
  public Backup backup(Path directory) {
    try (LocalDisk disk = new LocalDisk()) {
      BackupCopier.Outcome outcome = BackupCopier.run(engine, disk, directory);
      return new Backup(outcome.filesCopied(), outcome.bytesCopied(), outcome.bytes());
    }
  }

  /**
   * Reads every byte of every table, checks the checksums, and recomputes the stored totals. Damage
   * is reported, not thrown.
   */
  public Verification verify() {
    Verifier.Findings findings = Verifier.verify(engine);
    return new Verification(findings.tables(), findings.bytes(), findings.problems());
  }

  /**
   * Returns the store's engine as an internal type, for Daybook's other modules. Those types are no
   * API, and may change in any release.
   *
   * @throws ClassCastException if the engine is not of that type
   */
  public <T> T unwrap(Class<T> type) {
    return type.cast(engine);
  }

  /**
   * Discards what is not committed, ends running work, and closes its files. The last store of the
   * JVM to close leaves no thread behind.
   */
  @Override
  public void close() {
    engine.close();
  }
}
