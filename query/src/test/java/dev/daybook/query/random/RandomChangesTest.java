package dev.daybook.query.random;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.query.Sql;
import dev.daybook.query.oracle.Answer;
import dev.daybook.query.oracle.DuckDb;
import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import dev.daybook.storage.contract.ConstraintException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Makes the same random changes here and in DuckDB, and compares the tables after each. */
class RandomChangesTest {
  @TempDir Path directory;
  private Random random;
  private int extras;

  @Test
  void aTableAgreesWithDuckDb() throws SQLException {
    compareTables(2, 80);
  }

  private void compareTables(int seed, int steps) throws SQLException {
    random = new Random(seed);
    // So little memory that the log is folded now and then.
    StoreOptions options =
        StoreOptions.defaults().withMemoryBytes(seed % 2 == 0 ? 4 << 20 : 64 << 20);
    try (Store store = Store.open(directory, options);
        DuckDb duckDb = new DuckDb()) {
      String create =
          "CREATE TABLE t (id BIGINT PRIMARY KEY, day DATE, status VARCHAR DEFAULT 'open', total DECIMAL(14,2) NOT NULL DEFAULT 1.5)";
      Sql.run(store, create);
      duckDb.execute(create);
      int refused = 0;
      for (int step = 0; step < steps; step++) {
        String sql = change();
        try {
          long expected = duckDb.execute(sql);
          assertThat(Sql.run(store, sql).changedRows()).as(sql).hasValue(Math.max(0, expected));
        } catch (SQLException e) {
          assertThat(e.getMessage()).as(sql).contains("Constraint");
          assertThatThrownBy(() -> Sql.run(store, sql), "%s", sql)
              .isInstanceOf(ConstraintException.class);
          refused++;
        }
        for (String query :
            List.of(
                "SELECT * FROM t WHERE id % 40 = 0 OR id < 300 ORDER BY id",
                "SELECT month(day), count(*), sum(total), sum(id) FROM t GROUP BY 1 ORDER BY 1",
                "SELECT status, count(*), min(day), max(total) FROM t WHERE status <> 's1' GROUP BY 1 ORDER BY 1")) {
          assertThat(Answer.of(Sql.run(store, query)).differenceFrom(duckDb.query(query)))
              .as("%s after %s", query, sql)
              .isEmpty();
        }
      }
      assertThat(refused).isBetween(3, 75);
      assertThat(store.verify().problems()).isEmpty();
    }
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("manySeeds")
  void aTableAgreesWithDuckDbForManySeeds(int seed) throws SQLException {
    compareTables(seed, 150);
  }

  static IntStream manySeeds() {
    return IntStream.range(100, 130);
  }

  private String change() {
    String where =
        pick(
            "id = " + random.nextInt(300),
            "id % 7 = " + random.nextInt(7),
            "month(day) = " + (1 + random.nextInt(4)) + " AND id % 2 = 0",
            "status = 's" + random.nextInt(5) + "'",
            "day IS NULL");
    return switch (random.nextInt(14)) {
      case 0, 1, 2 -> insert();
      case 3, 4 -> insert() + " ON CONFLICT DO NOTHING";
      case 5, 6, 7 ->
          insert()
              + " ON CONFLICT (id) DO UPDATE SET "
              + pick(
                  "total = total + excluded.total", "status = excluded.status, day = excluded.day")
              + pick("", " WHERE excluded.total > t.total");
      case 8, 9 ->
          "UPDATE t SET "
              + pick(
                  "day = day + 20, total = total - 0.25",
                  "status = DEFAULT",
                  "status = 's' || (id % 5)",
                  "day = NULL, total = (SELECT count(*) FROM t)")
              + " WHERE "
              + where;
      case 10 ->
          "UPDATE t SET total = x.n FROM (SELECT id % 9 AS k, count(*) AS n FROM t GROUP BY 1) AS x WHERE x.k = t.id % 13";
      case 11, 12 -> "DELETE FROM t WHERE " + where;
      default ->
          extras < 2 || random.nextBoolean()
              ? "ALTER TABLE t ADD COLUMN x"
                  + extras++
                  + pick(
                      " BIGINT",
                      " BIGINT DEFAULT -7",
                      " VARCHAR DEFAULT 'new'",
                      " DATE DEFAULT '2020-02-02'")
              : "ALTER TABLE t DROP COLUMN x" + --extras;
    };
  }

  private String insert() {
    int first = random.nextInt(300);
    if (random.nextInt(4) == 0) {
      return "INSERT INTO t (id, day, total) SELECT n, DATE '2024-01-01' + CAST(n * 7 % 100 AS INTEGER), n % 50 FROM range("
          + first
          + ", "
          + (first + (random.nextInt(3) == 0 ? 6000 : 20))
          + ") AS r(n)";
    }
    return IntStream.range(first, first + 1 + random.nextInt(3))
        .mapToObj(
            id ->
                "("
                    + id
                    + ", "
                    + pick(
                        "NULL",
                        "'2024-0" + (1 + random.nextInt(4)) + "-1" + random.nextInt(9) + "'")
                    + ", "
                    + pick("DEFAULT", "NULL", "'s" + random.nextInt(5) + "'")
                    + ", "
                    + random.nextInt(100)
                    + ".25)")
        .collect(Collectors.joining(", ", "INSERT INTO t (id, day, status, total) VALUES ", ""));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
