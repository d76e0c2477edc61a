package dev.daybook.loader.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.daybook.Cancellation;
import dev.daybook.core.work.WorkerPool;
import dev.daybook.loader.contract.ColumnNames;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.option.LoadOptions;
import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.loader.internal.source.ParallelPass;
import dev.daybook.loader.internal.source.Pass;
import dev.daybook.loader.internal.source.RowHandler;
import dev.daybook.loader.internal.source.Rows;
import dev.daybook.loader.internal.text.TextFile;
import dev.daybook.loader.internal.text.TextPass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** However a file is cut into chunks, its rows and their lines are the same. */
class CsvSplitterTest {
  private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
  private static final List<String> PLAIN =
      List.of("a", "7", "é", "😀", "x y", "18\"", "1234567890123");
  private static final List<String> QUOTED =
      List.of("a", "\"", ",", ";", "\t", " ", "\n", "\r\n", "\",\"", "\"\n\"");

  @TempDir Path directory;
  private final WorkerPool workers = new WorkerPool(3);

  @AfterEach
  void stopWorkers() {
    workers.close();
  }

  @Test
  void agreesWithFastCsvAtEveryChunkSize() throws IOException {
    for (int seed = 0; seed < 30; seed++) {
      Random random = new Random(seed);
      char delimiter = ",;\t|".charAt(random.nextInt(4));
      int width = 1 + random.nextInt(4);
      String text = randomFile(random, delimiter, width);
      Map<Long, List<String>> expected = readWithFastCsv(text, delimiter);
      Layout layout = layout(text, delimiter, width);
      for (int chunkBytes = 1; chunkBytes <= text.getBytes(UTF_8).length + 1; chunkBytes++) {
        assertThat(read(layout, chunkBytes))
            .as("seed %d, chunks of %d", seed, chunkBytes)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void oneOddCellIsReadAsItIsRowByRow() throws IOException {
    for (String odd :
        List.of("", " a", "a ", "\u00a0a", "a\u00a0", "\"a\"", "\" a\"", "a\"", "!")) {
      for (int place = 0; place < 90; place += place < 4 ? 1 : 17) {
        StringBuilder rows = new StringBuilder();
        for (int cell = 0; cell < 150; cell++) {
          rows.append(cell == place ? odd : "c" + cell).append(cell % 3 == 2 ? '\n' : ',');
        }
        String text = rows.toString();
        // Lines that end in a lone return are never split a batch at a time.
        assertThat(read(layout(text, ',', 3), 1 << 16))
            .as("%s in cell %d", odd, place)
            .isEqualTo(read(layout(text.replace('\n', '\r'), ',', 3), 1 << 16));
      }
    }
  }

  @Test
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void changedFilesAgreeWithFastCsv() throws IOException {
    compareChangedFiles(500);
  }

  @Test
  @Tag("long")
  @Timeout(value = 1800, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void manyChangedFilesAgreeWithFastCsv() throws IOException {
    compareChangedFiles(20_000);
  }

  /**
   * FastCSV is the judge up to the first row with odd quotes, padding or a wrapped cell, on which
   * readers differ.
   */
  private void compareChangedFiles(int seeds) throws IOException {
    for (int seed = 0; seed < seeds; seed++) {
      Random random = new Random(seed);
      char delimiter = ",;\t|".charAt(random.nextInt(4));
      int width = 1 + random.nextInt(4);
      StringBuilder changed = new StringBuilder(randomFile(random, delimiter, width));
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(changed.length() + 1);
        changed.replace(
            at,
            at + random.nextInt(3),
            pieces(random, List.of("\"", "\"\"", "" + delimiter, "\n", "\r", " ", "=", "a"), 2));
      }
      String text = new String(changed.toString().getBytes(UTF_8), UTF_8) + "\n";
      Layout layout = layout(text, delimiter, width);
      Map<Long, Object> found = read(layout, 1 << 16);
      String where = "seed " + seed;
      assertThat(read(layout, 1 + random.nextInt(text.length()))).as(where).isEqualTo(found);

      String judged = strictStart(text, delimiter);
      long lines = judged.lines().count();
      Map<Long, Object> expected = new TreeMap<>();
      readWithFastCsv(judged, delimiter)
          .forEach((line, cells) -> expected.put(line, cells.size() == width ? cells : "bad"));
      found.keySet().removeIf(line -> line > lines);
      found.replaceAll((line, row) -> row instanceof String ? "bad" : row);
      assertThat(found).as(where).isEqualTo(expected);
    }
  }

  private static String strictStart(String text, char delimiter) {
    String field = "(\"(?!=\"\")([^\"]|\"\")*+\"|(?![\"= \t&&[^D]])[^D\r\n]*+(?<![ \t&&[^D]]))";
    Matcher rows =
        Pattern.compile(
                ("(" + field + "([D]" + field + ")*+(\r\n|\r|\n))*+").replace('D', delimiter))
            .matcher(text);
    assertThat(rows.lookingAt()).isTrue();
    return rows.group();
  }

  private static Map<Long, List<String>> readWithFastCsv(String text, char delimiter)
      throws IOException {
    Map<Long, List<String>> rows = new TreeMap<>();
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .ofCsvRecord(text)) {
      reader.stream()
          .filter(row -> !String.join("", row.getFields()).isEmpty())
          .forEach(row -> rows.put(row.getStartingLineNumber(), row.getFields()));
    }
    return rows;
  }

  @Test
  void findsTheSameBadRowsAtEveryChunkSize() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      String text =
          pieces(
              random,
              List.of("a", "b", ",", ",", "\"", "\"\"", " ", "\n", "\n", "\r\n", "\r", "\\", "="),
              120);
      Layout layout =
          layout(text, new Dialect(',', '"', seed % 2 == 0 ? '\\' : LoadOptions.NO_ESCAPE), 2);
      Map<Long, Object> whole = read(layout, 1000);
      for (int chunkBytes = 1; chunkBytes <= text.length(); chunkBytes++) {
        assertThat(read(layout, chunkBytes))
            .as("seed %d, chunks of %d", seed, chunkBytes)
            .isEqualTo(whole);
      }
    }
  }

  @Test
  void rowsThatAreNearlyRegularAreSplitAsOneByOne() throws IOException {
    for (int seed = 0; seed < 1000; seed++) {
      Random random = new Random(seed);
      StringBuilder text =
          new StringBuilder("a,\"b\"\n\"c,\"\"d\", e\r\n\"\",\"\"\"\"\nf,\"g\"\n".repeat(6));
      for (int changes = random.nextInt(3); changes > 0; changes--) {
        text.setCharAt(random.nextInt(text.length() - 1), "\"\",\n x=".charAt(random.nextInt(7)));
      }
      Map<Long, Object> found = read(layout(text.toString(), ',', 2), 1000);
      // A lone return makes the whole chunk irregular.
      assertThat(found).as("seed %d", seed).isEqualTo(read(layout(text + "\r\r", ',', 2), 1000));
    }
  }

  private static String randomFile(Random random, char delimiter, int width) {
    boolean quotes = random.nextInt(3) > 0;
    boolean regular = random.nextBoolean();
    List<String> plain =
        PLAIN.stream().filter(piece -> !(regular && piece.contains("\""))).toList();
    List<String> quoted =
        QUOTED.stream().filter(piece -> !(regular && piece.contains("\n"))).toList();
    String lineEnd = LINE_ENDS.get(random.nextInt(LINE_ENDS.size()));
    StringJoiner file = new StringJoiner(lineEnd, "", random.nextBoolean() ? lineEnd : "");
    for (int rows = 1 + random.nextInt(24); rows > 0; rows--) {
      StringJoiner row = new StringJoiner(String.valueOf(delimiter));
      for (int column = 0; column < width; column++) {
        row.add(
            quotes && random.nextInt(3) == 0
                ? '"' + pieces(random, quoted, 5).replace("\"", "\"\"") + '"'
                : pieces(random, plain, 3));
      }
      file.add(row.toString());
    }
    return file.toString();
  }

  private static String pieces(Random random, List<String> choices, int most) {
    return random
        .ints(random.nextInt(most + 1), 0, choices.size())
        .mapToObj(choices::get)
        .collect(Collectors.joining());
  }

  private Layout layout(String text, char delimiter, int width) throws IOException {
    return layout(text, new Dialect(delimiter, '"', LoadOptions.NO_ESCAPE), width);
  }

  private Layout layout(String text, Dialect dialect, int width) throws IOException {
    Input input =
        Input.of(Files.writeString(directory.resolve("rows.csv"), text), new Cancellation());
    List<String> names = IntStream.range(0, width).mapToObj(ColumnNames::byPlace).toList();
    return new Layout(
        TextFile.of(input, UTF_8, new LoadOptions()),
        dialect,
        names,
        false,
        Collections.nCopies(width, CellKind.WORD),
        new BitSet(),
        false,
        0);
  }

  /** Returns by line the cells of each row, or its text if it is bad. */
  private Map<Long, Object> read(Layout layout, int chunkBytes) {
    Map<Long, Object> found = new ConcurrentHashMap<>();
    RowHandler handler =
        new RowHandler() {
          @Override
          public void rows(Rows rows) {
            IntStream.range(0, rows.size())
                .forEach(
                    row ->
                        add(
                            rows.line(row),
                            IntStream.range(0, layout.names().size())
                                .mapToObj(column -> rows.cells(column).text(row))
                                .toList()));
          }

          @Override
          public void badRow(BadRow row) {
            add(row.line(), row.text());
          }

          private void add(long line, Object row) {
            assertThat(found.put(line, row)).isNull();
          }
        };
    try (Pass pass =
        new TextPass(
            layout.rows(),
            new CsvSyntax(layout, lastRows -> CsvSplitter.Footer.NONE, new StrayRows(layout)),
            chunkBytes)) {
      ParallelPass.run(
          pass, workers, new Cancellation(), () -> (piece, reader) -> reader.read(handler));
    }
    return found;
  }
}
