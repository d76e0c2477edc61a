package dev.daybook.cli.internal.output;

import static java.util.Objects.requireNonNull;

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

/** Writes a file so that a reader, or a crash, finds the old content or all of the new. */
public final class AtomicFile {
  /** Writes the content of a file. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /**
   * Writes beside the file and renames. A link is followed; a device or pipe is written as it is.
   */
  public static void write(Path file, Content content) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException("Cannot write " + file + ": it is a directory");
    }
    boolean exists = Files.exists(file);
    if (exists && (!Files.isRegularFile(file) || namesOpenStream(file))) {
      try (OutputStream out = Files.newOutputStream(file, StandardOpenOption.APPEND)) {
        content.writeTo(out);
      }
      return;
    }
    Path target = exists ? file.toRealPath() : file.toAbsolutePath();
    Path directory = requireNonNull(target.getParent());
    if (!Files.isDirectory(directory)) {
      throw new IOException("Cannot write " + file + ": there is no directory " + directory);
    }
    if (!Files.isWritable(directory) || (exists && !Files.isWritable(target))) {
      throw new AccessDeniedException(file.toString());
    }
    String draftName = ".daybook-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path draft = Files.createFile(directory.resolve(draftName));
    try {
      if (exists) {
        copyPermissions(target, draft);
      }
      try (OutputStream out = Files.newOutputStream(draft)) {
        content.writeTo(out);
      }
      try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Such a name leads to the file that the shell has opened, perhaps to append to it. */
  private static boolean namesOpenStream(Path file) {
    return file.toString().matches("/dev/(stdout|stderr|fd/[0-9]+)");
  }

  private static void copyPermissions(Path from, Path to) throws IOException {
    if (Files.getFileAttributeView(from, PosixFileAttributeView.class) != null) {
      Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
    }
  }
}
