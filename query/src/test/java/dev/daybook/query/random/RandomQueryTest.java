package dev.daybook.query.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.query.Result;
import dev.daybook.query.Scanning;
import dev.daybook.query.Sql;
import dev.daybook.query.oracle.Answer;
import dev.daybook.query.oracle.DuckDb;
import dev.daybook.query.oracle.TestTable;
import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded tables and queries, answered by DuckDB and by Daybook in each way that it can run them.
 */
class RandomQueryTest {
  private static final int QUERIES_PER_SEED = 100;

  @TempDir Path directory;

  static IntStream quickSeeds() {
    return IntStream.range(0, 4);
  }

  static IntStream longSeeds() {
    return IntStream.range(4, 1004);
  }

  @ParameterizedTest
  @MethodSource("quickSeeds")
  void agreesWithDuckDb(int seed) throws SQLException {
    check(seed);
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("longSeeds")
  void agreesWithDuckDbOnAHundredThousandQueries(int seed) throws SQLException {
    check(seed);
  }

  private void check(int seed) throws SQLException {
    Dice dice = new Dice(seed);
    LocalDate firstDay =
        dice.pick(
            LocalDate.of(2023, 12, 20),
            LocalDate.of(1969, 11, 1),
            LocalDate.of(2140, 7, 1),
            LocalDate.of(1600, 2, 1));
    // The largest tables have several blocks in each of several parts, which threads share.
    int mostRows =
        seed % 16 == 0 ? 90_000 : seed % 4 == 0 ? 12_000 : dice.pick(0, 8, 300, 300, 2_000, 2_000);
    RandomTable facts = new RandomTable("t", mostRows, dice, firstDay);
    RandomQueries queries = new RandomQueries(dice, facts);
    try (DuckDb duckDb = new DuckDb();
        Store alone = Store.open(directory, StoreOptions.defaults().withThreads(1));
        Store together = Store.open(directory, StoreOptions.defaults().withThreads(3));
        Store cramped =
            Store.open(
                directory, StoreOptions.defaults().withThreads(4).withMemoryBytes(1 << 20))) {
      for (TestTable table :
          List.of(facts.table(), new RandomTable("u", 60, dice, firstDay).table())) {
        table.writeTo(together);
        duckDb.create(table);
      }
      for (String delete : dice.some(0, 2, queries::delete)) {
        assertThat(Sql.run(together, delete).changedRows())
            .as(delete)
            .hasValue(duckDb.execute(delete));
      }
      List<String> faults = new ArrayList<>();
      List<String> refusals = new ArrayList<>();
      for (int answered = 0; answered < QUERIES_PER_SEED; ) {
        RandomQueries.Question question = queries.next();
        try {
          Answer expected = duckDb.query(question.sql());
          fault(question, expected, alone, answered++ % 2 == 0)
              .or(() -> fault(question, expected, together, true))
              .or(() -> fault(question, expected, together, false))
              .or(() -> fault(question, expected, cramped, false))
              .ifPresent(faults::add);
        } catch (SQLException e) {
          // DuckDB fails on about one query in a thousand. Another is drawn in its place.
          refusals.add(question.sql() + "\n" + e.getMessage());
          assertThat(refusals).hasSizeLessThan(10);
        }
      }
      assertThat(faults).isEmpty();
    }
  }

  private static Optional<String> fault(
      RandomQueries.Question question, Answer expected, Store store, boolean usesTotals) {
    try (Result result = Sql.run(store, Scanning.options(usesTotals), question.sql())) {
      Answer answer = Answer.of(result);
      return (question.ordered()
              ? answer.differenceFrom(expected)
              : answer.sorted().differenceFrom(expected.sorted()))
          .map(difference -> "\n" + question.sql() + "\n" + difference);
    } catch (RuntimeException e) {
      return Optional.of("\n" + question.sql() + "\n" + e + " at " + e.getStackTrace()[0]);
    }
  }
}
