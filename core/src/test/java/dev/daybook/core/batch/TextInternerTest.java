package dev.daybook.core.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.DataType;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextInternerTest {
  @Test
  void agreesWithAHashMap() {
    Random random = new Random(1);
    TextInterner interner = new TextInterner();
    Map<String, Integer> codes = new HashMap<>();
    for (int i = 0; i < 100_000; i++) {
      byte[] bytes = new byte[random.nextInt(24)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) (random.nextInt(4) == 0 ? 'a' : 0);
      }
      int start = random.nextInt(bytes.length + 1);
      int end = start + random.nextInt(bytes.length - start + 1);
      String text = new String(bytes, start, end - start, UTF_8);
      codes.putIfAbsent(text, codes.size());
      assertThat(interner.intern(bytes, start, end)).isEqualTo(codes.get(text));
    }
    codes.forEach((text, code) -> assertThat(interner.snapshot().get(code)).isEqualTo(text));
  }

  @Test
  void wholeVectorsGetTheCodesThatSingleTextsDo() {
    Random random = new Random(1);
    TextInterner whole = new TextInterner();
    TextInterner single = new TextInterner();
    for (int round = 0; round < 100; round++) {
      // The first rounds have few texts, all short, and no nulls.
      boolean simple = round < 20;
      VectorBuilder builder = new VectorBuilder(DataType.STRING, 0);
      for (int row = 0; row < 1000; row++) {
        char[] text = new char[random.nextInt(simple ? 10 : 16)];
        for (int at = 0; at < text.length; at++) {
          text[at] = random.nextInt(4) == 0 ? 'a' : 0;
        }
        builder.add(!simple && random.nextInt(20) == 0 ? null : new String(text));
      }
      Vector texts = builder.build();
      long[] expected = new long[1000];
      for (int row = 3; row < 1000; row++) {
        expected[row - 2] =
            texts.isNull(row) ? 0 : single.intern(texts.dictionary(), (int) texts.values()[row]);
      }

      long[] codes = new long[1000];
      whole.internAll(texts, 3, 1000, codes, 1);

      assertThat(codes).isEqualTo(expected);
    }
  }
}
