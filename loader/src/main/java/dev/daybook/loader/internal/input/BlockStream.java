package dev.daybook.loader.internal.input;

import java.io.IOException;
import java.io.InputStream;

/** A stream that wraps another, and does its work a block at a time. */
abstract class BlockStream extends InputStream {
  final InputStream source;

  BlockStream(InputStream source) {
    this.source = source;
  }

  @Override
  public abstract int read(byte[] bytes, int offset, int length) throws IOException;

  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public final int available() throws IOException {
    // Gzip asks this to learn whether another member follows.
    return source.available();
  }

  @Override
  public final void close() throws IOException {
    source.close();
  }
}
