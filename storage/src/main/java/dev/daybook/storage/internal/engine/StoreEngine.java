package dev.daybook.storage.internal.engine;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.core.work.MemoryPool;
import dev.daybook.core.work.WorkerPool;
import dev.daybook.core.work.Workers;
import dev.daybook.storage.contract.DetachedRows;
import dev.daybook.storage.contract.DistributedEngine;
import dev.daybook.storage.contract.StoreSnapshot;
import dev.daybook.storage.contract.TableSnapshot;
import dev.daybook.storage.contract.Transaction;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.catalog.CatalogReader;
import dev.daybook.storage.internal.catalog.CatalogWriter;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.catalog.TableState;
import dev.daybook.storage.internal.commit.HeadTracker;
import dev.daybook.storage.internal.commit.StoreDirectory;
import dev.daybook.storage.internal.commit.WriterQueue;
import dev.daybook.storage.internal.io.ByteSource;
import dev.daybook.storage.internal.io.Disk;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.read.StoreCache;
import dev.daybook.storage.internal.segment.TableLayout;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** An open store. Opening it writes nothing; the first change creates its directory. */
public final class StoreEngine implements DistributedEngine {
  private final StoreDirectory directory;
  private final EngineSettings settings;
  private final SharedResources shared;
  private final WorkerPool workers;
  private final StoreCache cache;
  private final HeadTracker tracker;
  private final WriterQueue writers;
  private final LogFolder folder;
  private final Set<StoreTransaction> transactions = ConcurrentHashMap.newKeySet();
  private volatile @Nullable StoreView newest;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Opens a store, and takes over the disk, which it closes. */
  public StoreEngine(Disk disk, Path path, EngineSettings settings) {
    this.settings = settings;
    directory = new StoreDirectory(disk, path);
    directory.exists();
    shared = SharedResources.acquire(settings.budget());
    workers = new WorkerPool(settings.budget().threads(), shared.helpers);
    cache = new StoreCache(settings.budget().memoryBytes() / 2, shared.caches);
    folder = new LogFolder(this, shared.folder);
    tracker = new HeadTracker(directory, lost -> {});
    writers = new WriterQueue(directory, tracker, settings.clock());
  }

  @Override
  public String name() {
    return directory.name();
  }

  @Override
  public StoreSnapshot snapshot() {
    Catalog catalog = catalog();
    StoreView known = newest;
    if (known == null || !known.shows(catalog)) {
      known = view(catalog);
      newest = known;
    }
    return known;
  }

  public Catalog catalog() {
    checkOpen();
    return tracker.newest().catalog();
  }

  /** Returns the newest commit of a table, or fails with the name that may have been meant. */
  public StoredTable existingTable(String name) {
    return (StoredTable) snapshot(name).orElseThrow(() -> noTable(name));
  }

  public DaybookException noTable(String name) {
    return new DaybookException(
        DaybookException.Kind.NOT_FOUND,
        "There is no table \""
            + name
            + "\" in "
            + directory.name()
            + "."
            + Names.suggest(name, snapshot().tableNames()));
  }

  @Override
  public Transaction begin(Cancellation cancellation) {
    StoreTransaction transaction = new StoreTransaction(this, edit(cancellation));
    transactions.add(transaction);
    if (closed.get()) {
      transaction.close();
      checkOpen();
    }
    return transaction;
  }

  /** Waits for the writer's turn, to change the catalog. */
  public CatalogEditor edit(Cancellation cancellation) {
    checkOpen();
    return new CatalogEditor(
        this, writers.take(settings.lockWait(), cancellation, false), cancellation);
  }

  /** As {@link #edit}, for work that no caller waits for. It goes on while the store closes. */
  CatalogEditor editInBackground() {
    Cancellation never = new Cancellation();
    return new CatalogEditor(this, writers.take(settings.lockWait(), never, true), never);
  }

  @Override
  public byte[] describe(TableSnapshot table) {
    return CatalogWriter.toBytes(((StoredTable) table).entry().state());
  }

  @Override
  public StoredTable reopen(byte[] description) {
    return open(
        TableEntry.of(new CatalogReader(new ByteSource(description, 0), directory.path()).state()));
  }

  @Override
  public DetachedRows newDetachedRows(byte[] description, Cancellation cancellation) {
    checkOpen();
    TableState table = reopen(description).entry().state();
    return new DetachedWriter(table, merger(table.layout(), openWriterMemory(), cancellation));
  }

  @Override
  public Workers workers() {
    return workers;
  }

  @Override
  public MemoryPool.Share openMemory() {
    return shared.memory.open(settings.budget().memoryBytes());
  }

  /** Returns a share of the heap for a writer, which counts as heavy work until it is closed. */
  MemoryPool.Share openWriterMemory() {
    MemoryPool.Share memory = openMemory();
    memory.join();
    return memory;
  }

  /** Returns the bytes of small commits at which they are folded. Their rows are in the heap. */
  long logBytes() {
    return settings.budget().logBytes(shared.memoryPerStore());
  }

  long inlineRoom() {
    return settings.budget().inlineRoom(shared.memoryPerStore());
  }

  @Override
  public StoreCache cache() {
    return cache;
  }

  public StoreDirectory directory() {
    return directory;
  }

  public HeadTracker files() {
    return tracker;
  }

  public EngineSettings settings() {
    return settings;
  }

  public LogFolder folder() {
    return folder;
  }

  /** Discards open transactions, lets a fold end, stops its work, and closes every file. */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    Disk disk = directory.disk();
    try (disk;
        workers) {
      transactions.forEach(StoreTransaction::close);
      writers.drain();
      folder.close();
    } finally {
      newest = null;
      cache.close();
      shared.release();
    }
  }

  StoredTable open(TableEntry table) {
    return new StoredTable(tracker, cache, table);
  }

  StoreView view(Catalog catalog) {
    return new StoreView(tracker, cache, catalog);
  }

  SegmentMerger merger(TableLayout layout, MemoryPool.Share memory, Cancellation cancellation) {
    return new SegmentMerger(
        tracker, layout, settings.budget().within(memory), workers, cancellation);
  }

  void ended(StoreTransaction transaction) {
    transactions.remove(transaction);
  }

  public void checkOpen() {
    if (closed.get()) {
      throw new IllegalStateException("The store is closed");
    }
  }
}
