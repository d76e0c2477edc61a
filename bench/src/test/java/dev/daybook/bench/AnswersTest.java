package dev.daybook.bench;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.bench.data.Dataset;
import dev.daybook.bench.data.LineItems;
import dev.daybook.bench.data.Orders;
import dev.daybook.bench.data.Question;
import dev.daybook.bench.measure.Answers;
import dev.daybook.bench.measure.Workbench;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The benchmark's data sets, small, with the check that guards its figures. */
class AnswersTest {
  @TempDir Path directory;

  static Stream<Dataset> datasets() {
    return Stream.of(Orders.dataset(30_000, false), LineItems.dataset(0.01));
  }

  @ParameterizedTest
  @MethodSource("datasets")
  void bothEnginesAgreeUntilOneLosesRows(Dataset data) throws Exception {
    Workbench bench = new Workbench(directory, 2);
    bench.loadDuckDb(data);
    try (Connection daybook = bench.daybook(data.name());
        Connection scanning = bench.daybookWithoutTotals(data.name());
        Connection duckDb = bench.duckDb(data.name());
        Statement statement = daybook.createStatement()) {
      statement.execute("COPY " + data.table() + " FROM '" + data.fileIn(directory) + "'");
      for (Question question : data.questions()) {
        Answers.requireEqual(question, daybook, duckDb);
        Answers.requireEqual(question, scanning, duckDb);
      }

      statement.execute(
          "DELETE FROM " + data.table() + " WHERE day(" + data.dateColumn() + ") = 9");

      for (Question question : data.questions().subList(0, 4)) {
        assertThatThrownBy(() -> Answers.requireEqual(question, daybook, duckDb))
            .hasMessageStartingWith(question.name() + " gives");
      }
    }
  }
}
