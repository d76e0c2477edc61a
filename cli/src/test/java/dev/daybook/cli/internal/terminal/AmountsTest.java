package dev.daybook.cli.internal.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AmountsTest {
  @Test
  void counts() {
    assertThat(LongStream.of(0, 999, 1000, -123_456, 1_234_567).mapToObj(Amounts::count))
        .containsExactly("0", "999", "1,000", "-123,456", "1,234,567");
  }

  @Test
  void sizes() {
    assertThat(LongStream.of(0, 999, 1000, 12_340, 999_600, 1_254_000_000).mapToObj(Amounts::size))
        .containsExactly("0 B", "999 B", "1.00 kB", "12.3 kB", "1.00 MB", "1.25 GB");
  }

  @Test
  void times() {
    assertThat(
            LongStream.of(420_000, 310_400_000, 999_700_000, 4_214_000_000L)
                .mapToObj(Amounts::time))
        .containsExactly("0.42 ms", "310 ms", "1.00 s", "4.21 s");
  }
}
