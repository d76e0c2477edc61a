package dev.daybook.query.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.DaybookException;
import dev.daybook.query.Result;
import dev.daybook.query.Sql;
import dev.daybook.query.oracle.Answer;
import dev.daybook.query.oracle.DuckDb;
import dev.daybook.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each {@link SqlFile} of {@code src/test/sql} on a store of its own. */
class SqlFilesTest {
  @TempDir Path directory;

  @TestFactory
  Stream<DynamicNode> files() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/sql"))) {
      return files.sorted().toList().stream().map(this::tests);
    }
  }

  private DynamicNode tests(Path file) {
    String name = file.getFileName().toString();
    try {
      List<SqlFile.Entry> entries = SqlFile.read(file);
      Store store = Store.open(directory.resolve(name));
      DuckDb duckDb = new DuckDb();
      return DynamicContainer.dynamicContainer(
          name,
          entries.stream()
              .map(
                  entry ->
                      DynamicTest.dynamicTest(
                          name + ":" + entry.line(), () -> run(entry, store, duckDb)))
              .onClose(store::close)
              .onClose(duckDb::close));
    } catch (IOException | SQLException e) {
      throw new AssertionError(name, e);
    }
  }

  private static void run(SqlFile.Entry entry, Store store, DuckDb duckDb) throws SQLException {
    String sql = entry.text();
    if (entry.isTable()) {
      entry.toTable().writeTo(store);
      duckDb.create(entry.toTable());
    } else if (!entry.marked('!').isEmpty()) {
      assertThatThrownBy(() -> Sql.run(store, sql).toList(), "%s", sql)
          .as("%s", sql)
          .isInstanceOf(DaybookException.class)
          .hasMessageContainingAll(entry.marked('!').toArray(String[]::new));
    } else {
      try (Result result = Sql.run(store, sql)) {
        check(entry, result, duckDb);
      } catch (DaybookException e) {
        throw new AssertionError(sql + "\n" + e.getMessage(), e);
      }
    }
  }

  private static void check(SqlFile.Entry entry, Result result, DuckDb duckDb) throws SQLException {
    String sql = entry.text();
    assertThat(result.warnings())
        .as("%s", sql)
        .zipSatisfy(entry.marked('~'), (warning, part) -> assertThat(warning).contains(part));
    if (result.changedRows().isPresent()) {
      assertThat(result.changedRows()).as("%s", sql).hasValue(Math.max(0, duckDb.execute(sql)));
    } else if (entry.marked('=').isEmpty()) {
      assertThat(Answer.of(result).differenceFrom(duckDb.query(sql))).as("%s", sql).isEmpty();
    } else {
      assertThat(Answer.of(result).lines()).as("%s", sql).isEqualTo(entry.marked('='));
    }
  }
}
