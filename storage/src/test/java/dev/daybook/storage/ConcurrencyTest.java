package dev.daybook.storage;

import static dev.daybook.storage.RandomRows.EVERY_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.storage.contract.Engine;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SegmentColumn;
import dev.daybook.storage.contract.StaleSnapshotException;
import dev.daybook.storage.contract.Totals;
import dev.daybook.storage.contract.Transaction;
import dev.daybook.storage.internal.engine.StoreEngine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrencyTest {
  @TempDir Path directory;

  @Test
  void readersSeeWholeCommitsWhileWritersTakeTurns() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    AtomicBoolean writing = new AtomicBoolean(true);
    try (Store store =
            Store.open(directory, StoreOptions.defaults().withLockWait(Duration.ofMinutes(5)));
        Store other =
            Store.open(directory, StoreOptions.defaults().withLockWait(Duration.ofMinutes(5)))) {
      Ledger.post(store, 0);
      List<Future<?>> readers = new ArrayList<>();
      List<Future<?>> writers = new ArrayList<>();
      for (Store each : List.of(store, other)) {
        long first = each == store ? 1 : 1001;
        readers.add(
            threads.submit(
                () -> {
                  while (writing.get()) {
                    Ledger.checkedPostings(each);
                    assertThat(each.verify().problems()).isEmpty();
                  }
                }));
        writers.add(
            threads.submit(
                () -> LongStream.range(first, first + 12).forEach(n -> Ledger.post(each, n))));
      }
      for (Future<?> writer : writers) {
        writer.get();
      }
      writing.set(false);
      for (Future<?> reader : readers) {
        reader.get();
      }
      assertThat(Ledger.checkedPostings(store)).hasSize(25);
    } finally {
      writing.set(false);
      threads.shutdown();
    }
  }

  @Test
  void anOpenColumnOutlivesItsFileAndALateOneIsStale() {
    List<List<Object>> rows = new RandomRows(1).next(EVERY_TYPE, 100);
    try (Store store = Store.open(directory)) {
      Engine engine = store.unwrap(Engine.class);
      Tables.load(engine, "t", EVERY_TYPE, rows);
      Segment segment = engine.snapshot("t").orElseThrow().segments().get(0);
      try (SegmentColumn ids = segment.openColumn(0)) {
        store.dropTable("t");
        store.purge();
        assertThat(ids.newReader().read(99, 1).get(0))
            .isEqualTo(Tables.byDay(EVERY_TYPE, rows).get(99).get(0));
        assertThatThrownBy(() -> segment.openColumn(2)).isInstanceOf(StaleSnapshotException.class);
      }
    }
  }

  @Test
  void totalsThatWereReadOnceNeedNoFile() {
    try (Store store = Store.open(directory)) {
      Engine engine = store.unwrap(Engine.class);
      Tables.load(engine, "t", EVERY_TYPE, new RandomRows(1).next(EVERY_TYPE, 100));
      Segment segment = engine.snapshot("t").orElseThrow().segments().get(0);
      Totals first = segment.totals(0);
      store.dropTable("t");
      store.purge();

      assertThat(segment.totals(0)).isNotNull().isSameAs(first);
      assertThatThrownBy(() -> segment.totals(2)).isInstanceOf(StaleSnapshotException.class);
    }
  }

  @Test
  void interruptingOneReaderLeavesAnotherAlone() {
    try (Store store = Store.open(directory)) {
      Engine engine = store.unwrap(Engine.class);
      Tables.load(engine, "t", Tables.schema("n", DataType.INT), List.of(Tables.row(7L)));
      Segment segment = engine.snapshot("t").orElseThrow().segments().get(0);
      try (SegmentColumn interrupted = segment.openColumn(0);
          SegmentColumn other = segment.openColumn(0)) {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> interrupted.newReader().read(0, 1)).hasMessage("Cancelled");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(other.newReader().read(0, 1).get(0)).isEqualTo(7L);
      }
    }
  }

  @Test
  void aCancelledChangeLeavesNothing() {
    try (Store store = Store.open(directory)) {
      Ledger.post(store, 0);
      long bytes = store.unwrap(StoreEngine.class).directory().bytesOnDisk();
      Cancellation cancellation = new Cancellation();
      try (Transaction transaction = store.unwrap(Engine.class).begin(cancellation)) {
        Tables.write(transaction.table(Ledger.TABLE).newRows(), Ledger.SCHEMA, Ledger.rows(1));
        transaction.table(Ledger.TABLE).endStep("load", List.of());
        cancellation.cancel();
        assertThatThrownBy(transaction::commit).hasMessage("Cancelled");
      }
      assertThat(Ledger.checkedPostings(store)).containsExactly(0L);
      assertThat(store.unwrap(StoreEngine.class).directory().bytesOnDisk()).isEqualTo(bytes);
    }
  }
}
