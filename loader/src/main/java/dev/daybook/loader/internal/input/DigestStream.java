package dev.daybook.loader.internal.input;

import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Fingerprints a stream with its length and two CRCs of different polynomials. Processors compute
 * these at the speed of memory, and two files of one length agree by chance once in 2^64.
 */
final class DigestStream extends BlockStream {
  private final CRC32 first = new CRC32();
  private final CRC32C second = new CRC32C();
  private final Consumer<String> atEnd;
  private long total;

  DigestStream(InputStream source, Consumer<String> atEnd) {
    super(source);
    this.atEnd = atEnd;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = source.read(bytes, offset, length);
    if (count < 0) {
      atEnd.accept(total + "-" + Long.toHexString(first.getValue() << 32 | second.getValue()));
    } else {
      first.update(bytes, offset, count);
      second.update(bytes, offset, count);
      total += count;
    }
    return count;
  }
}
