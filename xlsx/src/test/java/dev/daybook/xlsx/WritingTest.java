package dev.daybook.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.query.Result;
import dev.daybook.query.Sql;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

class WritingTest extends WithStore {
  private static final String SHEET = "xl/worksheets/sheet1.xml";

  private final List<String> warnings = new ArrayList<>();

  private Path write(String query, Object... parameters) {
    Path file = newFile();
    try (Result result = Sql.run(store, "COPY (" + query + ") TO '" + file + "'", parameters)) {
      warnings.addAll(result.warnings());
    }
    return file;
  }

  private static String part(Path file, String name) throws IOException {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
    }
  }

  /** Returns the cells below the header as the JDK's parser reads them, with text in quotes. */
  private static List<String> cells(Path file) throws Exception {
    NodeList cells =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(part(file, SHEET).getBytes(UTF_8)))
            .getElementsByTagName("c");
    List<String> found = new ArrayList<>();
    for (int index = 0; index < cells.getLength(); index++) {
      String quote = cells.item(index).getFirstChild().getNodeName().equals("is") ? "'" : "";
      if (!cells.item(index).getAttributes().getNamedItem("r").getNodeValue().matches("\\D+1")) {
        found.add(quote + cells.item(index).getTextContent() + quote);
      }
    }
    return found;
  }

  @Test
  void eachTypeComesBack() throws Exception {
    Path file =
        write(
            "SELECT DATE '2024-01-05' AS d, TIMESTAMP '2024-01-05 18:00:00' AS ts, -10.25 AS m,"
                + " 7 AS n, true AS b, '007' AS s, NULL::int AS nothing, 0.5::double AS f");
    assertThat(cells(file))
        .containsExactly("45296", "45296.75", "-10.25", "7", "1", "'007'", "0.5");
    loader().load(file);
    assertThat(lines("FROM t"))
        .containsExactly("2024-01-05 | 2024-01-05T18:00 | -10.25 | 7 | true | 007 | null | 0.5");
    assertThat(warnings).isEmpty();
  }

  @Test
  void textStaysTextAndKeepsEveryCharacter() throws Exception {
    for (String text :
        List.of("=1+1", "@x", "<a> & \"b\"", "a\r\nb\tc", "a\u001Bb\uFFFF", "_x0041_", "東😀")) {
      Path file = write("SELECT $text AS \"=heading\"", Map.of("text", text));
      assertThat(cells(file)).singleElement().asString().startsWith("'");
      assertThat(part(file, SHEET)).doesNotContainPattern(Pattern.compile("<f[ >]"));
      Sql.run(store, "DROP TABLE IF EXISTS t").close();
      loader().load(file);
      assertThat(lines("SELECT \"=heading\" FROM t")).containsExactly(text);
    }
  }

  @Test
  void whatASpreadsheetWouldChangeIsNamed() throws Exception {
    assertThat(cells(write("SELECT 999999999999999, 1000000000000000000, DATE '1900-03-01'")))
        .containsExactly("999999999999999", "1000000000000000000", "61");
    assertThat(warnings).isEmpty();
    assertThat(
            cells(
                write(
                    "SELECT 1000000000000001 AS id, 12345678901234.56, 1234567890123.456,"
                        + " DATE '1900-02-28', ?, TIMESTAMP '2024-01-05 00:00:00.0009'",
                    Double.NaN)))
        .containsExactly(
            "'1000000000000001'",
            "'12345678901234.56'",
            "1234567890123.456",
            "'1900-02-28'",
            "'NaN'",
            "45296");
    assertThat(warnings).hasSize(6);
    assertThat(warnings.get(0)).contains("\"id\"", "A2", "15 digits");
  }

  @Test
  void aCellHoldsAtMost32767Characters() throws Exception {
    assertThat(cells(write("SELECT ?", "é".repeat(32_767))).get(0)).hasSize(32_767 + 2);
    assertThatThrownBy(() -> write("SELECT ? AS body", "a".repeat(32_766) + "😀"))
        .hasMessageContainingAll("32,767", "\"body\"", "A2");
    assertThat(directory.resolve("1.xlsx")).doesNotExist();
  }

  @Test
  @Tag("long")
  void aSheetHoldsAtMost1048576Rows() throws IOException {
    assertThat(part(write("FROM range(1048575)"), SHEET)).contains("<c r=\"A1048576\"");
    assertThatThrownBy(() -> write("FROM range(1048576)")).hasMessageContaining("1,048,576");
  }

  @Test
  @Tag("long")
  void aWorkbookHoldsAtMostFourGibibytes() {
    String texts = "SELECT repeat('x', 30000) AS note FROM range(%d)";

    loader().load(write(texts.formatted(142_000)));

    assertThat(lines("SELECT count(*), min(length(note)) FROM t"))
        .containsExactly("142000 | 30000");
    assertThatThrownBy(() -> write(texts.formatted(143_000))).hasMessageContaining("4 GiB");
  }

  @Test
  void aSheetTakesOnlyANameThatExcelAllows() throws IOException {
    Path file = newFile();
    String copy = "COPY (SELECT 1) TO '" + file + "' (SHEET '%s')";
    Sql.run(store, copy.formatted("P&L " + "x".repeat(27))).close();
    assertThat(part(file, "xl/workbook.xml")).contains("name=\"P&amp;L xxx");
    for (String name : List.of("x".repeat(32), "Q1/Q2", "''a", "history")) {
      assertThatThrownBy(() -> Sql.run(store, copy.formatted(name)))
          .hasMessageContaining("cannot be named");
    }
  }
}
