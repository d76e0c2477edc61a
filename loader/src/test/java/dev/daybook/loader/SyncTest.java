package dev.daybook.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.Cancellation;
import dev.daybook.storage.Appender;
import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import dev.daybook.storage.contract.Engine;
import dev.daybook.storage.contract.FollowedFile;
import dev.daybook.storage.contract.Transaction;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What the stories cannot tell: how a sync treats the file system. */
class SyncTest {
  @TempDir Path directory;
  private Store store;
  private Path folder;

  @BeforeEach
  void open() throws IOException {
    folder = Files.createDirectory(directory.resolve("in"));
    store = Store.open(folder.resolve("store"));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aRewriteOfTheSameSizeIsSeenHoweverSoonItComes() throws IOException {
    for (int total = 10; total < 20; total++) {
      write("a.csv", "total\n" + total + "\n");
      loader().sync(folder);
      assertThat(Tables.lines(store, "SELECT total FROM t"))
          .containsExactly(Integer.toString(total));
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aRewriteThatRestoresTheOldTimeIsSeen() throws IOException {
    FileTime time = Files.getLastModifiedTime(write("a.csv", "total\n1\n"));
    loader().sync(folder);
    Files.setLastModifiedTime(write("a.csv", "total\n2\n"), time);
    assertThat(loader().sync().changed()).containsExactly("a.csv");
  }

  @Test
  void aFileThatIsOnlyTouchedMakesNoCommitAndIsReadOnce() throws IOException {
    write("a.csv", "total\n1\n");
    loader().sync(folder);
    List<FollowedFile> before = followed();
    write("a.csv", "total\n1\n");
    assertThat(loader().sync().unchanged()).containsExactly("a.csv");
    assertThat(store.history("t")).hasSize(1);
    assertThat(followed().get(0).stamp()).isNotEqualTo(before.get(0).stamp());
  }

  @Test
  void withNothingNewItOpensNoFileAndTakesNoLock() throws IOException {
    write("a.csv", "total\n1\n");
    loader().sync(folder);
    // A file that was read would be found to differ from this digest.
    FollowedFile file = followed().get(0);
    try (Transaction transaction = store.unwrap(Engine.class).begin(new Cancellation())) {
      transaction
          .table("t")
          .setFollowedFiles(List.of(new FollowedFile(file.name(), file.stamp(), "other", 1)));
      transaction.commit();
    }
    try (Store other =
            Store.open(store.directory(), StoreOptions.defaults().withLockWait(Duration.ZERO));
        Appender writer = store.appender("t")) {
      writer.addRow(2);
      assertThat(Loader.into(other, "t").sync().unchanged()).containsExactly("a.csv");
    }
  }

  @Test
  void aFileThatChangesWhileItIsReadIsNotCommitted() throws IOException {
    write("a.csv", "total\n1\n");
    loader().sync(folder);
    write("b.csv", "total\n2\n");
    Loader disturbed =
        loader()
            .onProgress(
                (done, total, rows) -> {
                  try {
                    write("b.csv", "total\n3\n");
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                });
    assertThatThrownBy(disturbed::sync).hasMessageContaining("b.csv changed while");
    assertThat(Tables.lines(store, "SELECT total FROM t")).containsExactly("1");
    loader().sync();
    assertThat(Tables.lines(store, "SELECT total FROM t")).containsExactly("1", "3");
  }

  @Test
  void compressingAFileOrMovingTheFolderCountsNothingTwice() throws IOException {
    write("feed/a.csv", "total\n1\n");
    loader().sync(folder.resolve("feed"));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("feed/a.csv.gz")))) {
      Files.copy(folder.resolve("feed/a.csv"), out);
    }
    Files.delete(folder.resolve("feed/a.csv"));
    assertThat(loader().sync().moved()).isEqualTo(Map.of("a.csv.gz", "a.csv"));
    Path moved = Files.move(folder.resolve("feed"), folder.resolve("elsewhere"));
    assertThatThrownBy(() -> loader().option("prune", "").sync())
        .hasMessageContaining("name its new place");
    assertThat(loader().sync(moved).unchanged()).containsExactly("a.csv.gz");
    assertThat(loader().sync().folder()).isEqualTo(moved);
    assertThat(Tables.lines(store, "SELECT total, _file FROM t")).containsExactly("1 | a.csv.gz");
  }

  @Test
  void theRejectsFileIsNeverLoadedAndADryRunWritesNone() throws IOException {
    write("a.csv", "day\n2024-01-01\n2024-13-01\n");
    Path rejects = folder.resolve("bad.txt");
    assertThatThrownBy(() -> loader().rejects(rejects).sync(folder))
        .hasMessageContaining("outside");
    loader().rejects(rejects).option("match", "*.csv").option("dry-run", "").sync(folder);
    assertThat(rejects).doesNotExist();
    assertThat(store.tables()).isEmpty();
    assertThat(
            loader().rejects(rejects).option("match", "*.csv").sync(folder).load().rowsRejected())
        .isEqualTo(1);
    assertThat(loader().sync().load().committed()).isFalse();
    assertThat(rejects).content().contains("2024-13-01");
  }

  @Test
  void missingDaysRunFromTheFirstDayToYesterday() throws IOException {
    write("a.csv", "day\n2024-02-27\n2024-03-01\n2024-03-09\n");
    write("b.csv", "day\n2024-02-28\n");
    Loader daily = loader().option("today", "2024-03-03").option("prune", "");
    assertThat(
            loader()
                .option("expect", "daily")
                .option("today", "2024-02-29")
                .sync(folder)
                .missingDays())
        .isEmpty();
    Files.delete(folder.resolve("b.csv"));
    assertThat(daily.sync().missingDays())
        .map(LocalDate::toString)
        .containsExactly("2024-02-28", "2024-02-29", "2024-03-02");
  }

  @Test
  void syncsThatStartTogetherLoadEachFileOnce() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(3);
    Callable<Boolean> sync =
        () -> {
          try (Store own = Store.open(store.directory())) {
            return Loader.into(own, "t").sync(folder).load().committed();
          }
        };
    try {
      for (int day = 1; day <= 4; day++) {
        write(day + ".csv", "total\n" + day + "\n");
        int commits = 0;
        for (Future<Boolean> committed : threads.invokeAll(List.of(sync, sync, sync))) {
          commits += committed.get() ? 1 : 0;
        }
        assertThat(commits).isEqualTo(1);
      }
    } finally {
      threads.shutdown();
    }
    assertThat(Tables.lines(store, "SELECT total FROM t")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aStoreThatIsBeingCreatedInTheFolderIsNoData() throws IOException {
    write("1.csv", "total\n1\n");
    Path other = Files.createDirectory(folder.resolve("other"));
    Files.createFile(other.resolve("daybook.lock"));
    Files.writeString(other.resolve("05472d8614bf7796.draft"), "DYBS");

    assertThat(Loader.into(store, "t").sync(folder).added()).containsExactly("1.csv");
  }

  @Test
  void aRestoredBackupCatchesUpWithTheFolder() throws IOException {
    write("a.csv", "id,total\n1,1\n");
    write("b.csv", "id,total\n2,2\n");
    loader().key("id").sync(folder);
    store.backup(directory.resolve("copy"));
    write("b.csv", "id,total\n1,3\n");
    loader().sync();
    try (Store copy = Store.open(directory.resolve("copy"))) {
      assertThat(Loader.into(copy, "t").sync().changed()).containsExactly("b.csv");
      assertThat(Tables.lines(copy, "SELECT id, total, _file FROM t"))
          .containsExactly("1 | 3 | b.csv");
    }
  }

  private List<FollowedFile> followed() {
    return store.unwrap(Engine.class).snapshot("t").orElseThrow().followedFiles();
  }

  private Loader loader() {
    return Loader.into(store, "t");
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }
}
