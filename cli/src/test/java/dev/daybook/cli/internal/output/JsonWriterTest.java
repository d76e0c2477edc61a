package dev.daybook.cli.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class JsonWriterTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  @Test
  void keepsDigitsAndQuotesWhatJsonHasNoTypeFor() throws IOException {
    new JsonWriter(out)
        .writeArray(
            SampleRows.of(
                "m,d,day,s",
                new BigDecimal("99000000000000000.13"),
                Double.NaN,
                LocalDate.of(2024, 2, 29),
                "\"\\\n\u009bé",
                null,
                1.5,
                null,
                null));
    assertThat(out.toString(UTF_8))
        .isEqualTo(
            """
        [
        {"m":99000000000000000.13,"d":"NaN","day":"2024-02-29","s":"\\"\\\\\\n\\u009bé"},
        {"m":null,"d":1.5,"day":null,"s":null}
        ]
        """);
  }

  @Test
  void numbersRepeatedNames() throws IOException {
    new JsonWriter(out).writeLines(SampleRows.of("a,a,a_2", 1, 2, 3));
    assertThat(out.toString(UTF_8)).isEqualTo("{\"a\":1,\"a_3\":2,\"a_2\":3}\n");
  }

  @Test
  void noRowsAreAnEmptyArray() throws IOException {
    new JsonWriter(out).writeArray(SampleRows.of("a"));
    assertThat(out.toString(UTF_8)).isEqualTo("[]\n");
  }
}
