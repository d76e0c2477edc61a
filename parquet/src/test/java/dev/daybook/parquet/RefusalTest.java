package dev.daybook.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.DaybookException;
import dev.daybook.loader.LoadReport;
import dev.daybook.loader.contract.TypedFile;
import dev.daybook.parquet.internal.read.ParquetFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest extends WithLake {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          [1, 2] | nested
          {'a': 1, 'b': {'c': [2], 'd': 3}} | nested
          MAP {'k': 1} | nested
          INTERVAL 1 DAY | INTERVAL
          12345678901234567890.12::DECIMAL(38, 2) | 12345678901234567890.12
          184467440737095516.21::DECIMAL(38, 2) | 184467440737095516.21
          12345678901234567.12::DECIMAL(38, 2) | 12345678901234567.12
          18446744073709551615::UBIGINT | 18446744073709551615
          unhex('FF00') | UTF-8
          """)
  void refusesAColumnByNameAndLetsItBeDropped(String value, String reason) throws SQLException {
    Path file = lake.duckWrites("SELECT 1 AS before, " + value + " AS odd, 'z' AS after");

    assertThatThrownBy(() -> lake.loader().load(file))
        .isInstanceOf(DaybookException.class)
        .hasMessageContainingAll(file.toString(), "odd", reason, "--drop");
    lake.loader().drop("odd").load(file);
    assertThat(lake.onlyRow()).containsExactly("1", "z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"DICTIONARY_SIZE_LIMIT 0", "DICTIONARY_SIZE_LIMIT 100"})
  void rejectsRowsWithTimesThatDoNotFit(String options) throws Exception {
    Path file =
        lake.duckWrites(
            """
            SELECT CASE i WHEN 5000 THEN DATE '10000-01-01' ELSE DATE '2024-01-01' END AS day,
              CASE i WHEN 6000 THEN 'infinity' ELSE '2024-01-01' END::TIMESTAMP AS moment
            FROM range(7000) AS rows(i)""",
            options,
            "ROW_GROUP_SIZE 2048");

    assertThatThrownBy(() -> lake.loader().dateColumn("day").load(file))
        .hasMessageContainingAll("row 5001", "day", "years 1 to 9999");
    LoadReport report =
        lake.loader().dateColumn("day").rejects(file.resolveSibling("rejects.csv")).load(file);
    assertThat(report.rowsStored()).isEqualTo(6998);
    assertThat(report.rowsRejected()).isEqualTo(2);
  }

  @Test
  void refusesAFooterPastTheLimitUnread() throws Exception {
    int length = (256 << 20) + 1;
    Path file = lake.newFile();
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.writeBytes("PAR1");
      sparse.seek(4L + length);
      sparse.writeInt(Integer.reverseBytes(length));
      sparse.writeBytes("PAR1");
    }

    assertThatThrownBy(() -> lake.loader().load(file)).hasMessageContaining("limit of 256 MiB");
  }

  @Test
  void refusesAPagePastTheLimitUnread() throws Exception {
    Path file = withPageOf((256 << 20) + 1);

    assertThatThrownBy(() -> lake.loader().load(file))
        .hasMessageContainingAll("a page of column", "limit of 256 MiB");
  }

  @Test
  @Tag("long")
  void readsAPageAtTheLimit() throws Exception {
    lake.loader().load(withPageOf(256 << 20));

    assertThat(lake.onlyRow()).containsExactly("7");
  }

  /** Returns a file of one value, whose page is padded with zeros. */
  private Path withPageOf(int bytes) throws Exception {
    byte[] small = Files.readAllBytes(lake.duckWrites("SELECT 7 AS x", "COMPRESSION uncompressed"));
    ByteArrayInputStream rest = new ByteArrayInputStream(small, 4, small.length - 4);
    PageHeader header = Util.readPageHeader(rest);
    byte[] page = rest.readNBytes(header.getCompressed_page_size());
    ByteArrayOutputStream start = new ByteArrayOutputStream();
    start.write(small, 0, 4);
    Util.writePageHeader(
        header.setCompressed_page_size(bytes).setUncompressed_page_size(bytes), start);
    Path file = lake.newFile();
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.write(start.toByteArray());
      sparse.write(page);
      sparse.seek((long) start.size() + bytes);
      sparse.write(rest.readAllBytes());
    }
    return file;
  }

  @Test
  void namesACodecThatItLacks() throws SQLException {
    Path file = lake.duckWrites("SELECT 1 AS x", "COMPRESSION brotli");

    assertThatThrownBy(() -> lake.loader().load(file)).hasMessageContainingAll("BROTLI", "Snappy");
  }

  @Test
  void saysWhyAFileDoesNotEndAsParquet() throws Exception {
    byte[] whole = Files.readAllBytes(lake.duckWrites("SELECT 1 AS x"));
    Path cut = Files.write(lake.newFile(), Arrays.copyOf(whole, whole.length - 3));
    Path zipped = lake.newFile();
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
      out.write(whole);
    }

    assertThatThrownBy(() -> lake.loader().load(cut)).hasMessageContaining("cut short");
    assertThatThrownBy(() -> lake.loader().load(zipped)).hasMessageContaining("unpack it");
  }

  @Test
  void aDamagedByteGivesARefusalOrAtLeastNoCrash() throws Exception {
    byte[] whole =
        Files.readAllBytes(
            lake.duckWrites(Lake.EVERY_TYPE + " LIMIT 40", "COMPRESSION uncompressed"));
    Path file = lake.newFile();
    Random random = new Random(1);
    int refused = 0;
    for (int attempt = 0; attempt < 1500; attempt++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
      try {
        TypedFile typed = new ParquetFormat().open(Files.write(file, damaged), ZoneOffset.UTC);
        typed.read(0, IntStream.range(0, typed.names().size()).toArray(), (batch, errors) -> {});
      } catch (DaybookException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  @Test
  void checksTheChecksumOfAPage() throws Exception {
    Path file = lake.daybookWrites("SELECT 'a text to damage' AS x");
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("damage")]++;
    Files.write(file, bytes);

    assertThatThrownBy(() -> lake.loader().load(file)).hasMessageContaining("checksum");
  }
}
