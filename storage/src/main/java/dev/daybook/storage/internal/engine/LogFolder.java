package dev.daybook.storage.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.core.work.HelperThreads;
import dev.daybook.core.work.MemoryPool;
import dev.daybook.storage.contract.StaleSnapshotException;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.commit.Head;
import dev.daybook.storage.internal.rewrite.Merge;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Folds the log into segments as it grows, on a thread that all stores share. It writes and merges
 * them with no lock, and takes a writer's turn only to replace the catalog.
 */
public final class LogFolder {
  private final StoreEngine engine;
  private final HelperThreads background;
  private @Nullable FutureTask<Boolean> lastFold;
  private boolean closed;

  /**
   * The log that was last tried, and how long it was, so that a failure is not repeated at once.
   */
  private volatile long triedId;

  private volatile long triedEnd;

  LogFolder(StoreEngine engine, HelperThreads background) {
    this.background = background;
    this.engine = engine;
  }

  void foldIfDue() {
    Head head = engine.files().known();
    if (head.logEnd() - (head.id() == triedId ? triedEnd : 0) > engine.logBytes()) {
      start(head);
    }
  }

  private synchronized void start(Head head) {
    if (!closed && (lastFold == null || lastFold.isDone())) {
      triedId = head.id();
      triedEnd = head.logEnd();
      lastFold = new FutureTask<>(this::foldQuietly, true);
      background.offer(lastFold);
    }
  }

  private void foldQuietly() {
    try {
      fold();
    } catch (RuntimeException | Error e) {
      TableMerges.reportPutOff(engine.name(), e);
    }
  }

  /** Folds the log now, on this thread. */
  public void fold() {
    Head basis = engine.files().newest();
    Map<String, TableMerges> written = new HashMap<>();
    try (MemoryPool.Share memory = engine.openWriterMemory()) {
      basis
          .catalog()
          .present()
          .tables()
          .forEach(
              (name, table) -> {
                if (table.state().segments().stream()
                    .anyMatch(segment -> segment.isInline() || segment.isMostlyDeleted())) {
                  written.put(
                      name,
                      TableMerges.automatic(
                          table.state(),
                          engine.merger(table.state().layout(), memory, new Cancellation())));
                }
              });
    } catch (DaybookException e) {
      try (CatalogEditor sweeper = engine.editInBackground()) {
        sweeper.touchFiles();
      }
      throw e;
    }
    publish(basis, written);
  }

  private void publish(Head basis, Map<String, TableMerges> written) {
    try (CatalogEditor editor = engine.editInBackground()) {
      editor.touchFiles();
      // A commit that replaced the catalog meanwhile has emptied the log, and swept these files.
      if (editor.head().id() == basis.id()) {
        Catalog next = editor.catalog();
        for (Map.Entry<String, TableMerges> table : written.entrySet()) {
          checkNotSwept(table.getValue());
          next =
              next.withTable(
                  CatalogEditor.limitUndo(
                      table
                          .getValue()
                          .applyTo(requireNonNull(next.present().table(table.getKey())))));
        }
        editor.publish(next);
      }
    }
  }

  private static void checkNotSwept(TableMerges written) {
    try {
      written.merges().forEach(Merge::checkFilesExist);
    } catch (DaybookException e) {
      throw new StaleSnapshotException("a file of the merge");
    }
  }

  /**
   * Ends a fold that is due, on this thread if it has not started. The caller must not have the
   * writer's turn.
   */
  public void await() {
    FutureTask<Boolean> fold;
    synchronized (this) {
      fold = lastFold;
    }
    boolean interrupted = false;
    while (fold != null && !fold.isDone()) {
      background.withdraw(fold);
      fold.run();
      try {
        fold.get();
      } catch (InterruptedException e) {
        interrupted = true;
      } catch (ExecutionException e) {
        throw new IllegalStateException(e);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  void close() {
    synchronized (this) {
      closed = true;
    }
    await();
  }
}
