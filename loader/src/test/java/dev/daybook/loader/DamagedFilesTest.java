package dev.daybook.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.DaybookException;
import dev.daybook.storage.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A valid file with random bytes changed is loaded or refused, and no row goes unaccounted for. */
class DamagedFilesTest {
  private static final String TELLING_BYTES = "\"\n\r,;\t .-/:09e{}[]\\$(";
  private static final List<String> FILES =
      List.of(
          """
      id,day,customer,total,paid
      1,2024-01-31,"Lund, Eva",12.50,true
      2,2024-02-29 10:30:00+01:00,"say ""hi""
      again",-3,false
      3,7 Mar 2024,Åse,"$1,000.25",NA
      """,
          """
      Sales by day

      day;total;note
      31.01.2024;1.234,50 €;a
      01.02.2024 3:04 PM;(15,50);b
      Total;1.219,00;
      """,
          """
      {"id": 1, "at": "2024-01-31T10:00:00Z", "cart": {"total": 1.5e3, "items": [1, {"a": 2}]}}
      {"id": 2, "at": null, "note": "\\u00e9\\ud83d\\ude00"}
      """);

  @TempDir Path directory;

  @Test
  @Timeout(300)
  void changedBytesGiveAResultOrARefusal() throws IOException {
    damage(600);
  }

  @Test
  @Tag("long")
  void manyChangedBytesGiveAResultOrARefusal() throws IOException {
    damage(20_000);
  }

  private void damage(int rounds) throws IOException {
    int loaded = 0;
    try (Store store = Store.open(directory.resolve("store"))) {
      for (int seed = 0; seed < rounds; seed++) {
        Random random = new Random(seed);
        byte[] bytes = FILES.get(seed % FILES.size()).getBytes(UTF_8);
        Path file =
            Files.write(
                directory.resolve("damaged"),
                changed(seed % 10 == 0 ? gzip(bytes) : bytes, random));
        Loader loader = Loader.into(store, "t").replace();
        if (random.nextBoolean()) {
          loader.rejects(directory.resolve("rejects.csv"));
        }
        try {
          LoadReport report = loader.load(file);
          assertThat(Tables.cells(store, "SELECT * FROM t"))
              .as("seed %d", seed)
              .hasSize((int) report.rowsStored());
          loaded++;
        } catch (DaybookException e) {
          assertThat(e).as("seed %d", seed).hasMessageContaining(file.toString());
        } catch (RuntimeException e) {
          throw new AssertionError("seed " + seed, e);
        }
      }
    }
    assertThat(loaded).isBetween(rounds / 4, rounds - 1);
  }

  private static byte[] changed(byte[] valid, Random random) {
    byte[] bytes =
        random.nextInt(8) == 0 ? Arrays.copyOf(valid, 1 + random.nextInt(valid.length)) : valid;
    for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
      bytes[random.nextInt(bytes.length)] =
          (byte)
              (random.nextInt(5) == 0
                  ? random.nextInt(256)
                  : TELLING_BYTES.charAt(random.nextInt(TELLING_BYTES.length())));
    }
    return bytes;
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }
}
