package dev.daybook.storage.internal.maintenance;

import static java.util.Objects.requireNonNull;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.storage.contract.StaleSnapshotException;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.commit.Head;
import dev.daybook.storage.internal.commit.HeadTracker;
import dev.daybook.storage.internal.commit.StoreDirectory;
import dev.daybook.storage.internal.engine.StoreEngine;
import dev.daybook.storage.internal.io.Disk;
import dev.daybook.storage.internal.io.Failures;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.io.FileKind;
import dev.daybook.storage.internal.segment.StoreFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Copies one commit of a store to another directory, and takes no lock on the store. Files never
 * change, so one that is there under its name needs no copy. The backup's catalog is replaced last.
 */
public final class BackupCopier implements StoreFiles {
  private static final int BUFFER_BYTES = 1 << 18;

  private final StoreEngine engine;
  private final Disk disk;
  private final StoreDirectory target;
  private int filesCopied;
  private long bytesCopied;

  /** The files and bytes that were copied, and the size of the whole backup. */
  public record Outcome(int filesCopied, long bytesCopied, long bytes) {}

  private BackupCopier(StoreEngine engine, Disk disk, Path directory) {
    this.engine = engine;
    this.disk = disk;
    target = new StoreDirectory(disk, directory);
  }

  public static Outcome run(StoreEngine engine, Disk disk, Path directory) {
    return new BackupCopier(engine, disk, directory).run();
  }

  private Outcome run() {
    checkTarget();
    Disk.Lock lock =
        target.lock(engine.settings().lockWait(), System.nanoTime(), new Cancellation());
    try (lock) {
      checkTarget();
      Catalog catalog = copyNewest(name -> false);
      List<String> damage = verify(catalog);
      if (!damage.isEmpty()) {
        // An earlier copy may have been damaged since.
        catalog =
            copyNewest(
                name ->
                    damage.stream()
                        .anyMatch(problem -> problem.contains(resolve(name).toString())));
        List<String> remaining = verify(catalog);
        if (!remaining.isEmpty()) {
          throw new DaybookException(
              DaybookException.Kind.CORRUPT,
              "No backup was made, since a copy fails its check. Run daybook verify on "
                  + engine.directory().name()
                  + ". "
                  + remaining.get(0));
        }
      }
      target.syncNames();
      Head head = target.replace(catalog, false);
      disk.syncDirectory(target.path());
      target.sweep(head, Set.of());
      target.syncNames();
      return new Outcome(filesCopied, bytesCopied, target.bytesOnDisk());
    }
  }

  /** Only a store that no commit has changed has no log, so no commit can be overwritten. */
  private void checkTarget() {
    Head source = engine.files().newest();
    Path path = engine.directory().path();
    if (source.version() == 0) {
      throw new DaybookException(
          DaybookException.Kind.NOT_FOUND, "There is no store in " + engine.directory().name());
    }
    Head there = new HeadTracker(target, lost -> {}).newest();
    if (target.path().normalize().startsWith(path.normalize())
        || (there.version() > 1 && there.id() == source.id())) {
      throw new DaybookException(
          DaybookException.Kind.BAD_INPUT,
          "A backup cannot be inside its store. Name a directory outside " + path);
    }
    boolean ours = there.catalog().storeId() == source.catalog().storeId();
    if (there.version() == 1
        || there.log() != null
        || !(ours || there.catalog().entries().findAny().isEmpty())) {
      throw new DaybookException(
          DaybookException.Kind.BAD_INPUT,
          target.path()
              + " holds "
              + (ours ? "commits of its own" : "another store")
              + ", which a backup would overwrite. Name a new or empty directory");
    }
  }

  private List<String> verify(Catalog catalog) {
    return new Verifier(this, engine.workers()).verify(catalog);
  }

  private Catalog copyNewest(Predicate<String> again) {
    while (true) {
      Catalog catalog = engine.catalog().withRetained(List.of());
      try {
        for (String name : catalog.files()) {
          if (again.test(name) || disk.size(resolve(name)) == 0) {
            copy(name);
          }
        }
        return catalog;
      } catch (StaleSnapshotException e) {
        // A commit replaced a file meanwhile. It shares most of the others.
      }
    }
  }

  private void copy(String name) {
    Path file = resolve(name);
    disk.createDirectory(requireNonNull(file.getParent()));
    Path draft = file.resolveSibling(FileIds.name(FileIds.next(), FileKind.DRAFT_SUFFIX));
    try (Disk.Input input = engine.files().open(name);
        Disk.Output output = disk.create(draft)) {
      long size = input.size();
      byte[] buffer = new byte[(int) Math.min(size, BUFFER_BYTES)];
      for (long done = 0; done < size; done += buffer.length) {
        int length = (int) Math.min(buffer.length, size - done);
        input.read(done, buffer, length);
        output.write(buffer, length);
      }
      output.sync();
      bytesCopied += size;
    }
    disk.rename(draft, file);
    filesCopied++;
  }

  @Override
  public Disk disk() {
    return disk;
  }

  @Override
  public Path resolve(String name) {
    return target.path().resolve(name);
  }

  @Override
  public Disk.Input open(String name) {
    return Optional.ofNullable(disk.open(resolve(name)))
        .orElseThrow(() -> Failures.missing(resolve(name)));
  }
}
