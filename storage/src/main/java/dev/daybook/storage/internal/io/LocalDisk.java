package dev.daybook.storage.internal.io;

import java.util.ArrayList;
import java.nio.file.Files;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;

/** The file system, through channels. */
public final class LocalDisk implements Disk {
  /** The JDK keeps a native buffer for each thread, as large as its largest transfer. */
  private static final int MAX_TRANSFER = 256 * 1024;

  private static final boolean WINDOWS = File.separatorChar == '\\';

  @Override
  public @Nullable Input open(Path file) {
    try {
      return new OpenFile(file, FileChannel.open(file, READ));
    } catch (NoSuchFileException e) {
      return null;
    } catch (IOException e) {
      throw Failures.of("open", file, e);
    }
  }

  @Override
  public Output create(Path file) {
    try {
      return new OpenFile(file, FileChannel.open(file, CREATE_NEW, WRITE));
    } catch (IOException e) {
      throw Failures.of("create", file, e);
    }
  }

  @Override
  public void rename(Path source, Path target) {
    try {
      Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Failures.of("replace", target, e);
    }
  }

  @Override
  public void delete(Path path) {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw Failures.of("remove", path, e);
    }
  }

  @Override
  public void createDirectory(Path directory) {
    try {
      Files.createDirectory(directory);
    } catch (IOException e) {
      if (!(e instanceof FileAlreadyExistsException && Files.isDirectory(directory))) {
        throw Failures.of("create", directory, e);
      }
    }
  }

  /** Outlasts an interrupt, which must not make a commit that was published look cancelled. */
  @Override
  public void syncDirectory(Path directory) {
    if (WINDOWS) {
      return; // Java cannot open a directory there.
    }
    try (FileChannel channel = FileChannel.open(directory, READ)) {
      channel.force(true);
    } catch (ClosedByInterruptException e) {
      Thread.interrupted();
      try {
        syncDirectory(directory);
      } finally {
        Thread.currentThread().interrupt();
      }
    } catch (IOException e) {
      throw Failures.of("sync", directory, e);
    }
  }

  @Override
  public List<String> list(Path directory) {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
      for (Path entry : entries) {
        names.add(entry.getFileName().toString());
      }
      return names;
    } catch (NoSuchFileException e) {
      return names;
    } catch (IOException e) {
      throw Failures.of("list", directory, e);
    }
  }

  private record OpenFile(Path file, FileChannel channel) implements Input, Output {
    @Override
    public long size() {
      try {
        return channel.size();
      } catch (IOException e) {
        throw Failures.of("read", file, e);
      }
    }

    @Override
    public void read(long position, byte[] into, int length) {
      try {
        for (int done = 0; done < length; ) {
          ByteBuffer rest = ByteBuffer.wrap(into, done, Math.min(length - done, MAX_TRANSFER));
          int count = channel.read(rest, position + done);
          if (count < 0) {
            throw Failures.damaged(file, "it is cut short");
          }
          done += count;
        }
      } catch (IOException e) {
        throw Failures.of("read", file, e);
      }
    }

    @Override
    public void write(byte[] bytes, int length) {
      try {
        for (int done = 0; done < length; ) {
          done += channel.write(ByteBuffer.wrap(bytes, done, Math.min(length - done, MAX_TRANSFER)));
        }
      } catch (IOException e) {
        throw Failures.of("write", file, e);
      }
    }

    @Override
    public void sync() {
      try {
        channel.force(true);
      } catch (IOException e) {
        throw Failures.of("sync", file, e);
      }
    }

    @Override
    public void close() {
      try {
        channel.close();
      } catch (IOException e) {
        throw Failures.of("close", file, e);
      }
    }
  }
}
