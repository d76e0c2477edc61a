package dev.daybook.storage.internal.engine;

import static dev.daybook.storage.Tables.schema;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.storage.RandomRows;
import dev.daybook.storage.Tables;
import dev.daybook.storage.contract.TableChange;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.contract.Transaction;
import dev.daybook.storage.internal.maintenance.BackupCopier;
import dev.daybook.storage.internal.maintenance.Compactor;
import dev.daybook.storage.internal.maintenance.Purge;
import dev.daybook.storage.internal.maintenance.Snapshots;
import dev.daybook.storage.internal.maintenance.Undo;
import dev.daybook.storage.internal.merge.WriteBudget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Stops each kind of change at some of its file operations. {@link EveryCrashTest} tries all. */
class CrashTest {
  private static final TableSchema SCHEMA =
      schema("id", DataType.INT, "day", DataType.DATE, "item", DataType.STRING);
  private static final TableSchema WIDER =
      schema(
          "id",
          DataType.INT,
          "day",
          DataType.TIMESTAMP,
          "item",
          DataType.STRING,
          "paid",
          DataType.BOOLEAN);

  /** So little that a load of a few hundred rows spills. */
  private static final WriteBudget BUDGET = new WriteBudget(4096, 1, 1000);

  /** Its log takes a few rows, and not a few hundred. */
  private static final WriteBudget SMALL_LOG = new WriteBudget(1 << 17, 1);

  @TempDir Path directory;

  enum Change {
    FIRST_LOAD(0),
    LOAD_THAT_SPILLS(1),
    LOAD_THAT_WIDENS(1),
    LOAD_THAT_MERGES(3),
    LOAD_THAT_FILES_HISTORY(137),
    SMALL_COMMIT(2),
    SMALL_COMMIT_OF_TWO_TABLES(2),
    LARGE_COMMIT_OF_TWO_TABLES(2),
    FOLD(2),
    DELETE(2),
    REPLACE(2),
    UNDO(4),
    UNDO_OF_THE_FIRST_LOAD(1),
    COMPACT(3),
    DROP(2),
    SNAPSHOT(2),
    PURGE(2),
    UPGRADE(0);

    final int loadsBefore;

    Change(int loadsBefore) {
      this.loadsBefore = loadsBefore;
    }

    void apply(StoreEngine engine) {
      RandomRows random = new RandomRows(-1);
      switch (this) {
        case FIRST_LOAD, LOAD_THAT_MERGES, LOAD_THAT_FILES_HISTORY ->
            Tables.load(engine, "t", SCHEMA, random.next(SCHEMA, 10));
        case LOAD_THAT_SPILLS -> Tables.load(engine, "t", SCHEMA, random.next(SCHEMA, 600));
        case LOAD_THAT_WIDENS -> Tables.load(engine, "t", WIDER, random.next(WIDER, 10));
        case SMALL_COMMIT -> Tables.append(engine, "t", random.next(SCHEMA, 2));
        case SMALL_COMMIT_OF_TWO_TABLES, LARGE_COMMIT_OF_TWO_TABLES -> {
          try (Transaction transaction = engine.begin(new Cancellation())) {
            Tables.append(
                transaction.table("t"),
                random.next(SCHEMA, this == SMALL_COMMIT_OF_TWO_TABLES ? 1 : 500));
            Tables.append(transaction.table("lines"), List.of(Tables.row(99L)));
            transaction.commit();
          }
        }
        case FOLD -> {
          engine.begin(new Cancellation()).close();
          engine.folder().fold();
        }
        case DELETE -> Tables.delete(engine, "t", row -> (Long) row.get(0) % 3 == 0);
        case REPLACE -> Tables.replace(engine, "t", WIDER, random.next(WIDER, 10));
        case UNDO, UNDO_OF_THE_FIRST_LOAD -> Undo.run(engine, "t");
        case COMPACT -> Compactor.run(engine);
        case DROP -> Tables.change(engine, "t", TableChange::drop);
        case SNAPSHOT -> Snapshots.take(engine, "closed");
        case PURGE -> Purge.run(engine);
        case UPGRADE -> Tables.append(engine, "widened", List.of(Tables.row(1L, "upgraded")));
      }
    }
  }

  /** The rows and the number of commits of each table, and the names of the snapshots. */
  private record Content(
      Map<String, List<List<Object>>> rows, Map<String, Integer> commits, List<String> snapshots) {}

  private MemoryDisk start;
  private Content before;
  private Content after;

  /** Returns how many operations lie between two that are tried. */
  int stride() {
    return 3;
  }

  private void prepare(Change change) throws IOException {
    start = change == Change.UPGRADE ? formatOne() : new MemoryDisk();
    RandomRows random = new RandomRows(1);
    try (StoreEngine engine = Engines.open(start, directory)) {
      for (int load = 0; load < change.loadsBefore; load++) {
        Tables.load(engine, "t", SCHEMA, random.next(SCHEMA, load < 5 ? 10 : 0));
      }
      if (change.loadsBefore == 2) {
        // So these changes meet a log with commits, a deleted row and a key.
        Tables.create(engine, "lines", schema("id", DataType.INT), 0);
        Tables.append(engine, "lines", List.of(Tables.row(1L)));
        Tables.append(engine, "t", random.next(SCHEMA, 3));
        Tables.delete(engine, "t", row -> row.get(0).equals(1L));
      }
    }
    before = contentOf(start);
    MemoryDisk changed = start.copy();
    apply(change, changed);
    after = contentOf(changed);
  }

  /** Leaves out the fixture's one large table, which would only make this slow. */
  private MemoryDisk formatOne() throws IOException {
    MemoryDisk disk = MemoryDisk.of(Path.of("src/test/resources/format-1"), directory);
    disk.files().stream()
        .filter(file -> file.getParent().getFileName().toString().startsWith("orders-"))
        .forEach(disk::delete);
    disk.syncDirectory(directory.resolve("orders-00125d9250be8b4c.table"));
    return disk;
  }

  private void apply(Change change, MemoryDisk disk) {
    try (StoreEngine engine =
        Engines.open(disk, directory, change == Change.LOAD_THAT_SPILLS ? BUDGET : SMALL_LOG)) {
      change.apply(engine);
    }
  }

  private Content contentOf(MemoryDisk disk) {
    try (StoreEngine engine = Engines.open(disk, directory)) {
      assertThat(Engines.problems(engine)).isEmpty();
      Content content =
          new Content(new TreeMap<>(), new TreeMap<>(), engine.snapshot().pinnedNames());
      for (String name : engine.snapshot().tableNames()) {
        content.rows.put(name, Tables.read(engine, name));
        content.commits.put(name, engine.existingTable(name).history().size());
      }
      return content;
    }
  }

  /** Lets another writer clear up, and cuts the power while it does. */
  private void assertNextWriterClearsUp(MemoryDisk disk, Random random) {
    List<MemoryDisk> losses = new ArrayList<>();
    Content found = contentOf(disk);
    disk.before(
        (operation, path) -> {
          if (operation == MemoryDisk.Operation.DELETE && random.nextInt(4) == 0) {
            losses.add(disk.afterPowerLoss(random, 0.5, directory));
          }
        });
    try (StoreEngine engine = Engines.open(disk, directory)) {
      engine.begin(new Cancellation()).close();
    }
    Engines.assertSoundAndTidy(disk, directory);
    assertThat(contentOf(disk)).isEqualTo(found);
    losses.forEach(loss -> assertThat(contentOf(loss)).isIn(before, after));

    // What is committed next must last, whatever the crash left unsynced.
    try (StoreEngine engine = Engines.open(disk, directory)) {
      if (found.rows.containsKey("t") && random.nextBoolean()) {
        Tables.append(engine, "t", List.of());
      } else {
        Tables.replace(engine, "t", SCHEMA, List.of());
      }
    }
    assertThat(contentOf(disk.afterPowerLoss(random, 0, directory)).commits)
        .containsEntry("t", found.commits.getOrDefault("t", 0) + 1);
  }

  @ParameterizedTest
  @EnumSource
  void aKillOrAPowerLossLeavesTheOldCommitOrTheNew(Change change) throws IOException {
    prepare(change);
    Random random = new Random(1);
    MemoryDisk disk = start.copy();
    List<MemoryDisk> crashes = new ArrayList<>();
    disk.before(
        (operation, path) -> {
          if (operation.writes()) {
            crashes.add(disk.copy());
            for (double survival : new double[] {0, 0.5, 0.5, 1}) {
              crashes.add(disk.afterPowerLoss(random, survival, directory));
            }
          }
        });
    apply(change, disk);
    assertThat(contentOf(disk.afterPowerLoss(random, 0, directory))).isEqualTo(after);
    assertThat(crashes).isNotEmpty();
    for (int crash = 0; crash < crashes.size(); crash += stride()) {
      assertThat(contentOf(crashes.get(crash))).isIn(before, after);
      assertNextWriterClearsUp(crashes.get(crash), random);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFailedOperationLeavesWhatTheOutcomeSays(Change change) throws IOException {
    prepare(change);
    Random random = new Random(2);
    for (boolean lasting : new boolean[] {false, true}) {
      boolean reached = true;
      for (int failing = lasting ? stride() / 2 : 0; reached; failing += stride()) {
        AtomicInteger ahead = new AtomicInteger(failing);
        MemoryDisk disk = start.copy();
        disk.before(
            (operation, path) -> {
              int left = ahead.getAndDecrement();
              if (left == 0 || (lasting && left < 0)) {
                throw new DaybookException(
                    DaybookException.Kind.IO, "Cannot " + operation + " " + path);
              }
            });
        Content promised = attempt(change, disk);
        reached = ahead.get() < 0;
        disk.before((operation, path) -> {});
        assertThat(disk.openFiles()).isZero();
        assertThat(contentOf(disk)).isEqualTo(promised);
        assertNextWriterClearsUp(disk, random);
      }
    }
  }

  private Content attempt(Change change, MemoryDisk disk) {
    try {
      apply(change, disk);
      return after;
    } catch (DaybookException e) {
      assertThat(e.kind()).isEqualTo(DaybookException.Kind.IO);
      return e.getMessage().contains("The change is visible") ? after : before;
    }
  }

  @Test
  void aFullDiskRefusesTheLoadAndGetsItsSpaceBack() throws IOException {
    prepare(Change.LOAD_THAT_SPILLS);
    Set<Content> outcomes = new HashSet<>();
    for (int free = 0; free < 20_000; free += 500) {
      long capacity = start.size() + free;
      MemoryDisk disk = start.copy();
      disk.before(
          (operation, path) -> {
            if (operation == MemoryDisk.Operation.WRITE && disk.size() >= capacity) {
              throw new DaybookException(DaybookException.Kind.IO, "No space left on device");
            }
          });
      Content promised = attempt(Change.LOAD_THAT_SPILLS, disk);
      assertThat(contentOf(disk)).isEqualTo(promised);
      Engines.assertSoundAndTidy(disk, directory);
      outcomes.add(promised);
    }
    assertThat(outcomes).containsExactlyInAnyOrder(before, after);
  }

  @Test
  void aStoppedBackupLeavesTheOldBackupOrTheNew(@TempDir Path parent) throws IOException {
    directory = Files.createDirectory(parent.resolve("store"));
    Path store = directory;
    Path backup = Files.createDirectory(parent.resolve("backup"));
    prepare(Change.SMALL_COMMIT);
    Random random = new Random(3);
    MemoryDisk disk = start.copy();
    Content old = new Content(Map.of(), Map.of(), List.of());
    for (Change next : List.of(Change.REPLACE, Change.DROP)) {
      directory = store;
      Content wanted = contentOf(disk);
      List<MemoryDisk> crashes = new ArrayList<>();
      disk.before(
          (operation, path) -> {
            if (operation.writes()) {
              crashes.addAll(
                  List.of(
                      disk.copy(),
                      disk.afterPowerLoss(random, 0.5, store),
                      disk.afterPowerLoss(random, 0, store)));
            }
          });
      backUp(disk, store, backup);
      disk.before((operation, path) -> {});
      directory = backup;
      assertThat(contentOf(disk.afterPowerLoss(random, 0, store))).isEqualTo(wanted);
      assertThat(crashes).hasSizeGreaterThan(30);
      for (MemoryDisk crash : crashes) {
        assertThat(contentOf(crash)).isIn(old, wanted);
        backUp(crash, store, backup);
        assertThat(contentOf(crash.afterPowerLoss(random, 0, store))).isEqualTo(wanted);
        Engines.assertSoundAndTidy(crash, backup);
      }
      old = wanted;
      directory = store;
      apply(next, disk);
    }
  }

  private static void backUp(MemoryDisk disk, Path store, Path backup) {
    try (StoreEngine engine = Engines.open(disk, store)) {
      BackupCopier.run(engine, engine.directory().disk(), backup);
    }
  }
}
