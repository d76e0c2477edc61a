package dev.daybook.loader.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.loader.internal.source.Cells;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ChunkTest {
  private static final List<String> PIECES =
      List.of(
          "e",
          "=",
          "plain words ",
          "é",
          "€",
          "😀",
          "\u0301",
          "\u0338",
          "\u212b",
          "\u1100",
          "\u1161");

  private final Random random = new Random(1);

  private String randomText() {
    return random
        .ints(1 + random.nextInt(8), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(Collectors.joining());
  }

  @Test
  void findsTheFirstByteThatTheDecoderRefuses() {
    for (int round = 0; round < 10_000; round++) {
      byte[] bytes = randomText().repeat(2).getBytes(UTF_8);
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
      ByteBuffer source = ByteBuffer.wrap(bytes);
      boolean invalid =
          UTF_8.newDecoder().decode(source, CharBuffer.allocate(bytes.length), true).isError();
      assertThat(Chunk.of(bytes, 1).validate(bytes.length))
          .isEqualTo(invalid ? source.position() : -1);
    }
  }

  @Test
  void publishesCellsInNfc() {
    for (int round = 0; round < 10_000; round++) {
      String text = randomText();
      Chunk chunk = Chunk.of(text.getBytes(UTF_8), 1);
      Cells cells = new Cells(1);
      cells.ends[0] = chunk.end;
      chunk.validate(chunk.end);
      chunk.publish(new Cells[] {cells}, 1);
      assertThat(cells.text(0)).isEqualTo(Normalizer.normalize(text, Normalizer.Form.NFC));
    }
  }
}
