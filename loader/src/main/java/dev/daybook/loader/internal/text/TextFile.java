package dev.daybook.loader.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.input.Refusal;
import dev.daybook.loader.internal.input.Utf8Stream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * The text of a file as UTF-8, from the start of one of its lines.
 *
 * @param input the file
 * @param encoding its charset
 * @param offset the bytes of UTF-8 that are left out
 * @param line the number of the first line that is not
 */
public record TextFile(Input input, Charset encoding, long offset, long line) {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  /** Starts after the byte order mark, and after the lines that the caller wants skipped. */
  public static TextFile of(Input input, Charset encoding, int skipLines) {
    TextFile whole = new TextFile(input, encoding, 0, 1);
    boolean marked = Arrays.equals(whole.head(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK);
    TextFile text = marked ? whole.skip(BYTE_ORDER_MARK.length, 1) : whole;
    return skipLines == 0 ? text : text.skipLines(skipLines);
  }

  /** Returns the rest, which starts this many bytes later, on the given line. */
  public TextFile skip(long bytes, long newLine) {
    return new TextFile(input, encoding, offset + bytes, newLine);
  }

  public byte[] head(int length) {
    try (InputStream in = open(position -> {})) {
      return in.readNBytes(length);
    } catch (IOException e) {
      throw Refusal.cannot("read " + input.name(), e);
    }
  }

  /** Refuses a chunk whose bytes before {@code limit} did not decode. */
  public void validate(Chunk chunk, int limit) {
    int invalid = chunk.validate(limit);
    if (invalid >= 0) {
      throw Refusal.of(
          input.name()
              + " line "
              + (chunk.firstLine + Lines.count(chunk.bytes, 0, invalid))
              + " has bytes that are not "
              + encoding.name()
              + "; name the file's charset with --encoding"
              + (encoding.equals(UTF_8) ? ", such as --encoding windows-1252" : ""));
    }
  }

  InputStream open(LongConsumer position) throws IOException {
    InputStream in = Utf8Stream.of(input.open(position), encoding);
    try {
      in.skipNBytes(offset);
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private TextFile skipLines(int lines) {
    try (InputStream in = new BufferedInputStream(open(position -> {}))) {
      long skipped = 0;
      int next = in.read();
      for (int left = lines; left > 0 && next >= 0; skipped++) {
        int current = next;
        next = in.read();
        if (current == '\n' || (current == '\r' && next != '\n')) {
          left--;
        }
      }
      return skip(skipped, line + lines);
    } catch (IOException e) {
      throw Refusal.cannot("read " + input.name(), e);
    }
  }
}
