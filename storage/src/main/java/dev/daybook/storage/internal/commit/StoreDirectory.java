package dev.daybook.storage.internal.commit;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.catalog.CatalogReader;
import dev.daybook.storage.internal.catalog.CatalogWriter;
import dev.daybook.storage.internal.format1.FormatOneStore;
import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import dev.daybook.storage.internal.io.Disk;
import dev.daybook.storage.internal.io.Failures;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.io.FileKind;
import dev.daybook.storage.internal.io.LockFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The directory of a store. It has a catalog file before it has any other but the writer's lock, so
 * files with no catalog are damage, and are never taken for the remains of a crash.
 *
 * <pre>
 * body of the catalog file = id:number hasLog:byte catalog
 * </pre>
 */
public final class StoreDirectory {
  public static final String CATALOG = "daybook.store";

  /** The header, the longest id, and a byte that ends any number. */
  private static final int HEAD_BYTES = FileKind.HEADER_BYTES + 10;

  /** Starts the name of a file that macOS puts beside each of ours on a FAT drive. */
  private static final String MAC_ATTRIBUTES = "._";

  /** What a directory, or the root of a new volume, may hold and still count as empty. */
  private static final List<String> NO_CONTENT =
      List.of(
          LockFile.NAME,
          "lost+found",
          ".DS_Store",
          "desktop.ini",
          "Thumbs.db",
          ".fseventsd",
          ".Spotlight-V100",
          ".Trashes",
          "$RECYCLE.BIN",
          "System Volume Information");

  private static final long POLL_NANOS = 1_000_000;

  private final Disk disk;
  private final Path path;
  private final Path catalogFile;
  private final FormatOneStore formatOne;

  public StoreDirectory(Disk disk, Path path) {
    this.disk = disk;
    this.path = path.toAbsolutePath();
    catalogFile = this.path.resolve(CATALOG);
    formatOne = new FormatOneStore(disk, this.path);
  }

  public Disk disk() {
    return disk;
  }

  public Path path() {
    return path;
  }

  /** Returns what messages and events call the store. */
  public String name() {
    return disk.nameOf(path);
  }

  /**
   * Returns true for a store, and false for a directory that is empty or absent.
   *
   * @throws DaybookException for anything else
   */
  public boolean exists() {
    if (hasCatalog()) {
      return true;
    }
    for (String name : disk.list(path)) {
      if (!NO_CONTENT.contains(name) && !isDraft(name) && !name.startsWith(MAC_ATTRIBUTES)) {
        if (hasCatalog()) {
          return true; // Another writer has just created the store.
        }
        throw formatOne.directories().isEmpty()
                && disk.list(path).stream()
                    .noneMatch(other -> FileIds.isName(other) && !isDraft(other))
            ? new DaybookException(
                DaybookException.Kind.BAD_INPUT,
                name()
                    + " is not a Daybook store: it holds other files, such as "
                    + name
                    + ". Name a new or empty directory")
            : Failures.missing(catalogFile);
      }
    }
    return false;
  }

  private boolean hasCatalog() {
    if (disk.isFile(path)) {
      throw new DaybookException(
          DaybookException.Kind.BAD_INPUT,
          name() + " is not a Daybook store: it is a file, and a store is a directory");
    }
    return stamp() != null;
  }

  private static boolean isDraft(String name) {
    return FileIds.isName(name) && name.endsWith(FileKind.DRAFT_SUFFIX);
  }

  /** Takes the writer's lock, and creates the store if there is none. */
  public Disk.Lock lock(Duration wait, long start, Cancellation cancellation) {
    boolean existed = disk.size(catalogFile) > 0 || exists();
    if (!existed) {
      createDirectories(path);
    }
    Disk.Lock lock = awaitLock(wait, start, cancellation);
    try {
      if (!existed && !exists()) {
        for (String name : disk.list(path)) {
          if (isDraft(name)) {
            disk.delete(path.resolve(name));
          }
        }
        replace(Catalog.empty(FileIds.next()), false);
        disk.syncDirectory(path);
      }
      return lock;
    } catch (RuntimeException | Error e) {
      lock.close();
      throw e;
    }
  }

  private Disk.Lock awaitLock(Duration wait, long start, Cancellation cancellation) {
    while (true) {
      cancellation.check();
      Disk.Lock lock = disk.tryLock(path);
      if (lock != null) {
        return lock;
      }
      checkWait(wait, start);
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Throws if a writer that began to wait at {@code start} has waited as long as it may. */
  void checkWait(Duration wait, long start) {
    if (Duration.ofNanos(System.nanoTime() - start).compareTo(wait) >= 0) {
      throw new DaybookException(
          DaybookException.Kind.LOCKED,
          "Another writer has locked "
              + name()
              + ", and did not finish within "
              + wait.toMillis() / 1000.0
              + " s. Try again when it has");
    }
  }

  private void createDirectories(Path directory) {
    Path parent = directory.getParent();
    if (parent != null) {
      if (!disk.isDirectory(parent)) {
        createDirectories(parent);
      }
      disk.createDirectory(directory);
      disk.syncDirectory(parent);
    }
  }

  /** What tells one catalog file from another. */
  record Stamp(int version, long id) {}

  /** Reads only the start of the catalog file. Returns null if there is none. */
  @Nullable Stamp stamp() {
    try (Disk.Input input = disk.open(catalogFile)) {
      if (input == null) {
        return null;
      }
      int version = FileKind.STORE.checkHeader(input, catalogFile);
      byte[] head = new byte[HEAD_BYTES];
      input.read(0, head, (int) Math.min(input.size(), HEAD_BYTES - 1));
      return new Stamp(version, new ByteSource(head, FileKind.HEADER_BYTES).nextNumber());
    }
  }

  /**
   * Reads the catalog file, and none of its log. Returns null unless it is of the present format.
   */
  @Nullable Head readCatalog() {
    ByteSource body = FileKind.STORE.read(disk, catalogFile);
    if (body == null || FileKind.versionOf(body) == 1) {
      return null;
    }
    try {
      long id = body.nextNumber();
      Path log = body.nextByte() == 0 ? null : logFile(id);
      return new Head(
          new CatalogReader(body, catalogFile).catalog(), FileKind.VERSION, id, log, 0, 0);
    } catch (RuntimeException e) {
      throw Failures.undecodable(catalogFile, e);
    }
  }

  FormatOneStore formatOne() {
    return formatOne;
  }

  private Path logFile(long id) {
    return path.resolve(FileIds.name(id, ".log"));
  }

  /**
   * Replaces the catalog file, after every file that it lists has been synced. The caller holds the
   * writer's lock, and syncs the directory next.
   *
   * @param withLog false for a store that no commit has changed: a new one, or a backup
   */
  public Head replace(Catalog catalog, boolean withLog) {
    long id = FileIds.next();
    ByteSink header = LogFrames.header(id);
    if (withLog) {
      try (Disk.Output log = disk.create(logFile(id))) {
        log.write(header.array(), header.size());
        log.sync();
      }
    }
    ByteSink sink = FileKind.STORE.start();
    sink.putNumber(id);
    sink.putByte(withLog ? 1 : 0);
    new CatalogWriter(sink).write(catalog);
    FileKind.replace(disk, catalogFile, sink);
    return withLog
        ? new Head(catalog, FileKind.VERSION, id, logFile(id), header.size(), header.size())
        : Head.withoutLog(catalog, FileKind.VERSION, id);
  }

  /**
   * Removes every file that neither a head nor a list needs. The caller holds the writer's lock.
   * Files that Daybook did not name are left alone, and so are those of a store of format 1.
   */
  public void sweep(Head head, Set<String> staged) {
    Set<String> needed = head.catalog().files();
    needed.addAll(staged);
    needed.add(logFile(head.id()).getFileName().toString());
    List<String> oldDirectories = head.version() == 1 ? List.of() : formatOne.directories();
    List<String> unneeded =
        fileNames(oldDirectories).filter(name -> !needed.contains(name)).toList();
    if (!unneeded.isEmpty()) {
      // A writer that died before its sync leaves a catalog that a power loss could still undo.
      disk.syncDirectory(path);
    }
    deleteAll(Stream.concat(unneeded.stream(), oldDirectories.stream()).toList());
  }

  /** Makes the names of all the files, and the lack of others, survive a power loss. */
  public void syncNames() {
    formatOne.directories().forEach(name -> disk.syncDirectory(path.resolve(name)));
    disk.syncDirectory(path);
  }

  /** Goes on past a failure, since Windows keeps a file that another program has open. */
  private void deleteAll(List<String> names) {
    DaybookException failure = null;
    for (String name : names) {
      try {
        disk.delete(path.resolve(name));
      } catch (DaybookException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** Returns the bytes of all the store's files. */
  public long bytesOnDisk() {
    return disk.size(catalogFile)
        + fileNames(formatOne.directories()).mapToLong(name -> disk.size(path.resolve(name))).sum();
  }

  private Stream<String> fileNames(List<String> oldDirectories) {
    return Stream.concat(
        disk.list(path).stream().filter(name -> FileIds.isName(name) && !name.endsWith(".table")),
        oldDirectories.stream()
            .flatMap(
                directory ->
                    disk.list(path.resolve(directory)).stream()
                        .filter(
                            name -> FileIds.isName(name) || name.equals(FormatOneStore.MANIFEST))
                        .map(name -> directory + "/" + name)));
  }
}
