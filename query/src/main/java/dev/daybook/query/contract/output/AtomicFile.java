package dev.daybook.query.contract.output;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Writes a file so that a reader, or a crash, finds the old content or all of the new. */
public final class AtomicFile implements Closeable {
  private final Path target;
  private final @Nullable Path draft;
  private final OutputStream out;

  /** Starts a draft beside the file. A link is followed; a device or pipe is written as it is. */
  public AtomicFile(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("Cannot write " + file + ": it is a directory");
    }
    boolean exists = Files.exists(file);
    if (exists && (!Files.isRegularFile(file) || namesOpenStream(file))) {
      target = file;
      draft = null;
      out = Files.newOutputStream(file, StandardOpenOption.APPEND);
      return;
    }
    target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path directory = requireNonNull(target.getParent());
    if (!Files.isDirectory(directory)) {
      throw new IOException("Cannot write " + file + ": there is no directory " + directory);
    }
    if (exists && belongsToStore(target)) {
      throw new IOException("Cannot write " + file + ": it is one of a store's own files");
    }
    if (!Files.isWritable(directory) || (exists && !Files.isWritable(target))) {
      throw new AccessDeniedException(file.toString());
    }
    String draftName = ".daybook-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    draft = Files.createFile(directory.resolve(draftName));
    try {
      if (exists) {
        copyPermissions(target, draft);
      }
      out = Files.newOutputStream(draft);
    } catch (IOException e) {
      Files.delete(draft);
      throw e;
    }
  }

  public OutputStream out() {
    return out;
  }

  /** Puts what was written in the place of the old file. */
  public void commit() throws IOException {
    out.close();
    if (draft != null) {
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  /** Drops what was written, unless it was committed. */
  @Override
  public void close() throws IOException {
    try {
      out.close();
    } finally {
      if (draft != null) {
        Files.deleteIfExists(draft);
      }
    }
  }

  /** Such a name leads to the file that the shell has opened, perhaps to append to it. */
  private static boolean namesOpenStream(Path file) {
    return file.toString().matches("/dev/(stdout|stderr|fd/[0-9]+)");
  }

  private static boolean belongsToStore(Path file) {
    return String.valueOf(file.getFileName()).matches("daybook\\.(store|lock)|[0-9a-f]{16}[.-].+")
        && Files.exists(file.resolveSibling("daybook.store"));
  }

  private static void copyPermissions(Path from, Path to) throws IOException {
    if (Files.getFileAttributeView(from, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
    }
  }
}
