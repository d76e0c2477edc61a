package dev.daybook.loader.internal.input;

import static java.util.Objects.requireNonNull;

import dev.daybook.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** One file of a load, which can be read any number of times. Gzip is undone on the way. */
public final class Input implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final String name;
  private final Path path;
  private final boolean spooled;
  private final long size;
  private volatile @Nullable String digest;

  private Input(String name, Path path, boolean spooled) throws IOException {
    this.name = name;
    this.path = path;
    this.spooled = spooled;
    this.size = Files.size(path);
  }

  /** Takes a file, or spools a pipe. */
  public static Input of(Path path, Cancellation cancellation) {
    String name = path.toString();
    try {
      if (Files.isDirectory(path)) {
        throw Refusal.of(name + " is a directory; name the files in it");
      }
      if (Files.isRegularFile(path)) {
        return new Input(name, path, false);
      }
      try (InputStream pipe = Files.newInputStream(path)) {
        return spool(pipe, name, cancellation);
      }
    } catch (IOException e) {
      throw Refusal.cannot("read " + name, e);
    }
  }

  /** Copies a stream to a temporary file, which {@link #close} removes. */
  public static Input spool(InputStream in, String name, Cancellation cancellation) {
    try {
      Path spool = Files.createTempFile("daybook-", ".input");
      try {
        try (OutputStream out = Files.newOutputStream(spool)) {
          copy(in, out, cancellation);
        }
        return new Input(name, spool, true);
      } catch (IOException | RuntimeException e) {
        Files.deleteIfExists(spool);
        throw e;
      }
    } catch (IOException e) {
      throw Refusal.cannot("copy " + name + " to a temporary file", e);
    }
  }

  public String name() {
    return name;
  }

  /** Returns the name without its directory. */
  public String shortName() {
    return spooled ? name : String.valueOf(path.getFileName());
  }

  public Path path() {
    return path;
  }

  /** Returns the bytes on disk. */
  public long size() {
    return size;
  }

  /**
   * Opens the content.
   *
   * @param position takes the number of bytes read from the disk so far
   */
  public InputStream open(LongConsumer position) throws IOException {
    InputStream file = Files.newInputStream(path);
    try {
      PushbackInputStream in = new PushbackInputStream(new CountingStream(file, position), 2);
      byte[] magic = in.readNBytes(2);
      in.unread(magic);
      boolean gzip = magic.length == 2 && magic[0] == 0x1F && magic[1] == (byte) 0x8B;
      return new DigestStream(gzip ? new GZIPInputStream(in, BUFFER_BYTES) : in, this::settle);
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Returns the first bytes of the content. */
  public byte[] head(int length) {
    try (InputStream in = open(position -> {})) {
      return in.readNBytes(length);
    } catch (IOException e) {
      throw Refusal.cannot("read " + name, e);
    }
  }

  /** Returns a fingerprint of the content. It reads the file, unless a pass has reached its end. */
  public String digest(Cancellation cancellation) {
    if (digest == null) {
      try (InputStream in = open(position -> {})) {
        copy(in, OutputStream.nullOutputStream(), cancellation);
      } catch (IOException e) {
        throw Refusal.cannot("read " + name, e);
      }
    }
    return requireNonNull(digest);
  }

  @Override
  public void close() {
    if (spooled && !path.toFile().delete()) {
      path.toFile().deleteOnExit();
    }
  }

  private void settle(String found) {
    if (digest != null && !found.equals(digest)) {
      throw Refusal.of(name + " changed while it was being loaded; load it once it is complete");
    }
    digest = found;
  }

  private static void copy(InputStream in, OutputStream out, Cancellation cancellation)
      throws IOException {
    byte[] buffer = new byte[BUFFER_BYTES];
    for (int count; (count = in.read(buffer)) >= 0; ) {
      cancellation.check();
      out.write(buffer, 0, count);
    }
  }
}
