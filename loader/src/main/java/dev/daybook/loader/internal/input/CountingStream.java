package dev.daybook.loader.internal.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongConsumer;

/** Reports how far a stream has been read. */
final class CountingStream extends BlockStream {
  private final LongConsumer listener;
  private long position;

  CountingStream(InputStream source, LongConsumer listener) {
    super(source);
    this.listener = listener;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = source.read(bytes, offset, length);
    if (count > 0) {
      position += count;
      listener.accept(position);
    }
    return count;
  }
}
