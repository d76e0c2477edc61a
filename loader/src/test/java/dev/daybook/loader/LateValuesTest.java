package dev.daybook.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.DaybookException;
import dev.daybook.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A load guesses from the first rows, yet where a value stands must never change the result. */
class LateValuesTest {
  private static final List<String> VALUES =
      List.of(
          "",
          "NA",
          "7",
          "007",
          "-2.5",
          "2.50",
          "2,5",
          "1,234",
          "1.234",
          "1e3",
          "$4",
          "4 €",
          "+4712345678",
          "9000000000000000000",
          "70000000000000000001",
          "0.12345678901234567890",
          "true",
          "C17",
          "2024-01-02",
          "2024-01-02 10:00",
          "01/02/2024",
          "13/02/2024",
          "02/13/2024",
          "01.02.2024",
          "2024-02-30");

  /** Wide rows take the usual value past what the guess looks at. */
  private static final String FILLER = "x".repeat(1000);

  private static final int USUAL_ROWS = 150;

  @TempDir Path directory;

  @Test
  void aValueGivesTheSameTableFirstOrLast() throws IOException {
    compare(60);
  }

  @Test
  @Tag("long")
  void manyValuesGiveTheSameTableFirstOrLast() throws IOException {
    compare(3000);
  }

  @Test
  void aStrayAmountAmongPaddedIdentifiersNeedsNoWarning() throws IOException {
    List<String> values = new ArrayList<>(Collections.nCopies(USUAL_ROWS, "007"));
    try (Store store = Store.open(directory.resolve("store"))) {
      values.add(0, "-2.5");
      assertThat(load(store, values, ";")).contains("v string", "0 warnings");

      values.replaceAll(value -> value.equals("007") ? "-2.5" : "007");
      assertThat(load(store, values, ";")).contains("v string", "1 warnings");
    }
  }

  @Test
  void aCodeMarksWholeNumbersAsIdentifiersWhereverItStands() throws IOException {
    try (Store store = Store.open(directory.resolve("store"))) {
      assertThat(load(store, List.of("7", "8", "9", "C17", "POST"), ";")).contains("0 warnings");
      assertThat(load(store, List.of("7", "8", "9", "POST", "C17"), ";")).contains("0 warnings");
      assertThat(load(store, List.of("7", "8", "9", "POST"), ";")).contains("1 warnings");
    }
  }

  @Test
  void aFileThatTheGuessPassesOverHasItsSay() throws IOException {
    Path folder = Files.createDirectory(directory.resolve("days"));
    for (int file = 100; file < 300; file++) {
      Files.writeString(
          folder.resolve(file + ".csv"),
          "day,total,note\n" + (file == 101 ? "25/02/2024,0.5,late" : "01/02/2024,1,") + "\n");
    }
    try (Store store = Store.open(directory.resolve("store"))) {
      Loader.into(store, "t").option("again", "").load(folder);
      assertThat(Tables.lines(store, "SELECT min(day), sum(total), max(note) FROM t"))
          .containsExactly("2024-02-01 | 199.5 | late");
    }
  }

  private void compare(int rounds) throws IOException {
    Random random = new Random(rounds);
    try (Store store = Store.open(directory.resolve("store"))) {
      for (int round = 0; round < rounds; round++) {
        String usual = VALUES.get(random.nextInt(VALUES.size()));
        List<String> rare =
            random.ints(1 + random.nextInt(2), 0, VALUES.size()).mapToObj(VALUES::get).toList();
        String separator = random.nextBoolean() ? ";" : "\t";
        List<String> values = new ArrayList<>(Collections.nCopies(USUAL_ROWS, usual));
        values.addAll(rare);
        List<String> late = load(store, values, separator);
        Collections.reverse(values);
        assertThat(late)
            .as("%s after %s", rare, usual)
            .containsExactlyInAnyOrderElementsOf(load(store, values, separator));
      }
    }
  }

  private List<String> load(Store store, List<String> values, String separator) throws IOException {
    Path file =
        Files.write(
            directory.resolve("values.csv"),
            Stream.concat(
                    Stream.of("v" + separator + "filler"),
                    values.stream().map(value -> value + separator + FILLER))
                .toList());
    try {
      LoadReport report =
          Loader.into(store, "t").replace().drop("filler").option("header", "").load(file);
      List<String> outcome =
          new ArrayList<>(Tables.lines(store, "SELECT v, count(*) FROM t GROUP BY v"));
      outcome.add(Tables.types(report.columns()));
      outcome.add(report.warnings().size() + " warnings");
      return outcome;
    } catch (DaybookException e) {
      return List.of("refused");
    }
  }
}
