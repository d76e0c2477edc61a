package dev.daybook.storage.internal.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.TextInterner;
import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SortedTextsTest {
  @Test
  void textsComeBackInTheOrderOfTheirCodePoints() {
    Random random = new Random(1);
    List<String> pieces =
        List.of("\0", "a", "b", "abcd", "é", "\uFFFD", "📎", "a long shared start ");
    Set<String> expected =
        new TreeSet<>(Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare));
    TextInterner texts = new TextInterner();
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      byte[] utf8 = text.getBytes(UTF_8);
      texts.intern(utf8, 0, utf8.length);
      expected.add(text);
    }
    ByteSink sink = new ByteSink();
    SortedTexts.write(texts.snapshot(), TextSorter.order(texts.snapshot()), sink);
    Dictionary read =
        SortedTexts.read(
            new ByteSource(Arrays.copyOf(sink.array(), sink.size() + BitPacking.PADDING), 0));
    assertThat(IntStream.range(0, read.size()).mapToObj(read::get).toList())
        .isEqualTo(List.copyOf(expected));
    assertThat(read.search(read, 77)).isEqualTo(77);
  }
}
