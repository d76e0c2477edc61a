package dev.daybook.loader.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Presents text of another charset as UTF-8. What does not decode becomes a byte that UTF-8 never
 * has, so that the reader finds it at its line.
 */
public final class Utf8Stream extends BlockStream {
  /** Half a surrogate pair, which no decoder yields and the encoder reports. */
  private static final String UNDECODABLE = "\uDC00";

  private final Reader reader;
  private final CharsetEncoder encoder = UTF_8.newEncoder();
  private final CharBuffer characters = CharBuffer.allocate(1 << 14);
  private final ByteBuffer encoded = ByteBuffer.allocate(3 << 14).flip();

  private Utf8Stream(InputStream source, Charset charset) {
    super(source);
    reader =
        new InputStreamReader(
            source,
            charset
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(UNDECODABLE));
  }

  public static InputStream of(InputStream source, Charset charset) {
    return charset.equals(UTF_8) ? source : new Utf8Stream(source, charset);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    while (!encoded.hasRemaining()) {
      if (reader.read(characters) < 0) {
        return -1;
      }
      characters.flip();
      encoded.clear();
      while (encoder.encode(characters, encoded, false).isError()) {
        characters.get();
        encoded.put((byte) 0xFF);
      }
      characters.compact();
      encoded.flip();
    }
    int count = Math.min(length, encoded.remaining());
    encoded.get(bytes, offset, count);
    return count;
  }
}
