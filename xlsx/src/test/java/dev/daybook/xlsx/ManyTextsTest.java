package dev.daybook.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The limits on a workbook's distinct texts, at their edges and just past them. */
@Tag("long")
class ManyTextsTest extends WithStore {
  @Test
  void sixteenMillionTextsAreRead() throws IOException {
    IntFunction<String> text = number -> "t" + number;

    loader().load(namingItsLastText(16_000_000, text));

    assertThat(lines("SELECT item FROM t")).containsExactly("t15999999");
    Path past = namingItsLastText(16_000_001, text);
    assertThatThrownBy(() -> loader().load(past)).hasMessageContaining("limit of 16000000");
  }

  @Test
  void twoGibibytesOfTextsAreRead() throws IOException {
    IntFunction<String> mebibyte = number -> "x".repeat((1 << 20) - 4) + (1000 + number);

    loader().load(namingItsLastText(2047, mebibyte));

    assertThat(lines("SELECT right(item, 5) FROM t")).containsExactly("x3046");
    Path past = namingItsLastText(2049, mebibyte);
    assertThatThrownBy(() -> loader().load(past)).hasMessageContaining("2 GiB");
  }

  private Path namingItsLastText(int texts, IntFunction<String> text) throws IOException {
    Path file = newFile();
    Map<String, String> parts =
        parts(header("item"), row("<c t='s'><v>" + (texts - 1) + "</v></c>"));
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<String, String> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
      zip.putNextEntry(new ZipEntry("xl/texts.xml"));
      Writer out = new OutputStreamWriter(zip, UTF_8);
      out.write("<sst>");
      for (int number = 0; number < texts; number++) {
        out.write("<si><t>" + text.apply(number) + "</t></si>");
      }
      out.write("</sst>");
      out.flush();
    }
    return file;
  }
}
