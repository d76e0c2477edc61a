package dev.daybook.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is too large is refused by name, and the store goes on working. */
class LimitsTest {
  private static Store store;

  @BeforeAll
  static void load(@TempDir Path directory) {
    Orders.open(directory, StoreOptions.defaults()).close();
    store = Store.open(directory, StoreOptions.defaults().withMemoryBytes(1 << 20));
  }

  @AfterAll
  static void close() {
    store.close();
  }

  static Stream<String> tooLarge() {
    return Stream.of(
        "SELECT 1" + " ".repeat(1_000_000),
        "SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000),
        "SELECT " + "CASE WHEN true THEN ".repeat(20_000) + "1" + " END".repeat(20_000),
        "SELECT id" + " + id".repeat(100_000) + " FROM orders",
        "SELECT " + "NOT ".repeat(100_000) + "true",
        "SELECT " + "- ".repeat(100_000) + "id FROM orders",
        "SELECT id" + "::int".repeat(100_000) + " FROM orders",
        "SELECT id" + " IS NULL".repeat(100_000) + " FROM orders",
        "SELECT 1 FROM " + "(SELECT 1 FROM ".repeat(10_000) + "orders" + ")".repeat(10_000),
        "SELECT 1 FROM orders" + ", orders".repeat(10_000),
        "SELECT 1" + " UNION ALL SELECT 1".repeat(10_000),
        "SELECT 1" + " UNION SELECT 1 EXCEPT SELECT 1".repeat(2_000),
        "SELECT 1 FROM orders GROUP BY CUBE (id" + ", id".repeat(40) + ")",
        "SELECT id AS a0" + chain(", a%1$d + a%1$d AS a%2$d", 600) + " FROM orders",
        "SELECT id"
            + " + id".repeat(300)
            + " AS a FROM orders WHERE a"
            + " IN (a"
            + ", a".repeat(10_000)
            + ")",
        "FROM " + "(SELECT *, * FROM ".repeat(60) + "orders" + ")".repeat(60),
        "SELECT 1" + ",1".repeat(400_000),
        "WITH t0 AS (SELECT 1)"
            + chain(", t%2$d AS (SELECT 1 FROM t%1$d a, t%1$d b)", 40)
            + " SELECT 1 FROM t40",
        "WITH t0 AS (SELECT 1)"
            + chain(", t%2$d AS (SELECT 1 FROM t%1$d)", 10_000)
            + " SELECT 1 FROM t10000",
        "SELECT lpad('x', 2000000000, 'y')");
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("tooLarge")
  void isRefused(String sql) {
    assertThatThrownBy(() -> Sql.run(store, sql).toList())
        .isInstanceOfSatisfying(
            DaybookException.class,
            e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(DaybookException.Kind.LIMIT));
    assertThat(count("true")).isEqualTo(Orders.ROWS);
  }

  @Test
  void aSharedPartIsComputedOnlyForTheRowsThatReachIt() {
    String number =
        "nullif(".repeat(20)
            + "(CASE WHEN id % 2 = 0 THEN id::text ELSE 'x' END)::int"
            + ", 2)".repeat(20);
    assertThat(count("CASE WHEN id % 2 = 0 THEN " + number + " END >= 0"))
        .isEqualTo(Orders.ROWS / 2 - 1);
    assertThat(count("id % 2 = 0 AND " + number + " >= 0")).isEqualTo(Orders.ROWS / 2 - 1);
    assertThatThrownBy(() -> count(number + " >= 0")).hasMessageContaining("x");
  }

  @Test
  void aLargeViewThatIsReadAgainIsShared(@TempDir Path directory) {
    try (Store views = Store.open(directory)) {
      Sql.run(views, "CREATE VIEW v0 AS FROM range(9) r(k) WHERE k < (SELECT 5)");
      for (int i = 0; i < 12; i++) {
        Sql.run(
            views,
            String.format(
                Locale.ROOT,
                "CREATE VIEW v%2$d AS SELECT a.k + 1 AS k FROM v%1$d a JOIN v%1$d b USING (k)",
                i,
                i + 1));
      }
      Row row =
          Sql.run(
                  views,
                  "SELECT sum(k), (SELECT max(k) FROM v12), count(*) FILTER (WHERE EXISTS (FROM v9 WHERE v9.k = v12.k)) FROM v12")
              .toList()
              .get(0);
      assertThat(List.of(row.get(0, long.class), row.get(1), row.get(2)))
          .containsExactly(70L, 16L, 2L);
    }
  }

  @Test
  void aSmallStackGivesANamedError() throws InterruptedException {
    String subqueries = "true" + chain(" AND id NOT IN (SELECT %d)", 140);
    assertThat(count(subqueries)).isEqualTo(Orders.ROWS - 140);
    Throwable[] failure = {null};
    Thread small =
        new Thread(null, () -> failure[0] = catchThrowable(() -> count(subqueries)), "small", 1);
    small.start();
    small.join();
    assertThat(failure[0]).isInstanceOf(DaybookException.class).hasMessageContaining("-Xss");
  }

  @Test
  void cancellingStopsParsing() {
    Cancellation cancellation = new Cancellation();
    cancellation.cancel();
    // The parser would otherwise come to the end, and find its fault.
    assertThatThrownBy(
            () ->
                Sql.run(
                    store,
                    QueryOptions.defaults().withCancellation(cancellation),
                    "SELECT 1 IN (" + "1, ".repeat(5_000)))
        .hasMessage("Cancelled");
  }

  @Test
  void theLimitOnComputedTextFollowsTheMemory() {
    String sql = "SELECT repeat(k::text, 10000) FROM range(1000, 2000) r(k)";
    assertThatThrownBy(() -> Sql.run(store, sql).toList())
        .hasMessageContainingAll("32 MB", "--memory");
    try (Store roomy =
        Store.openInMemory("roomy", StoreOptions.defaults().withMemoryBytes(400 << 20))) {
      assertThat(Sql.run(roomy, sql).stream().count()).isEqualTo(1000);
    }
  }

  @Test
  void longFlatListsAreFine() {
    assertThat(count("id IN (0" + chain(", %2$d", 50_000) + ")")).isEqualTo(50_001);
    assertThat(count("day = '2022-01-01' AND (id = 0" + chain(" OR id = %2$d", 5_000) + ")"))
        .isEqualTo(100);
    assertThat(
            count(
                "CASE id"
                    + chain(" WHEN %1$d THEN %2$d", 2_000)
                    + " END = 7 AND day = '2022-01-01'"))
        .isEqualTo(1);
  }

  @Test
  void aVeryLongConditionKeepsItsGuardsAndItsNulls() {
    String number = "(CASE WHEN id % 2 = 0 THEN id::text ELSE 'x' END)::int";
    String padding = chain(" AND id + %d >= 0", 5_000);
    assertThat(
            count(
                "id < 500 AND CASE WHEN id % 2 = 0"
                    + padding
                    + " AND "
                    + number
                    + " > 9 THEN true END"))
        .isEqualTo(245);
    assertThat(
            count(
                "id < 500 AND (nullif(id, 7) < 0" + chain(" OR id + %d < 0", 5_000) + ") IS NULL"))
        .isEqualTo(1);
    assertThat(count("id < 500 AND id + 6000 = greatest(0" + chain(", id + %2$d", 6_000) + ")"))
        .isEqualTo(500);
  }

  @Test
  void aVeryLongCaseTakesTheFirstBranchThatHolds() {
    String branches = chain(" WHEN id * 20 <= %1$d THEN 'v%1$d'", 4_000);
    assertThat(count("id < 500 AND CASE" + branches + " END = 'v' || id * 20")).isEqualTo(200);
  }

  @Test
  void aVeryLongOrStillSkipsBlocks() {
    String sql =
        "EXPLAIN SELECT count(*) FROM orders WHERE id < 0"
            + chain(" OR (id = -%2$d AND total > %1$d)", 2_500);
    assertThat(Sql.run(store, sql).toList().toString()).contains("73,000 skipped by block bounds");
  }

  @Test
  void dictionariesThatOutgrowMemoryAreLentAndGiveTheSameAnswers(@TempDir Path directory) {
    String rows = "SELECT k % 3000 AS k" + chain(", 'c%1$d-' || k %% 3000 AS c%1$d", 40);
    try (Store roomy = Store.open(directory)) {
      Sql.run(roomy, "CREATE TABLE t AS " + rows + " FROM range(9000) r(k)");
      Sql.run(roomy, "INSERT INTO t " + rows + " FROM range(5000) r(k)");
    }
    try (Store small = Store.open(directory, StoreOptions.defaults().withMemoryBytes(4 << 20))) {
      List<Row> distinct = Sql.run(small, "SELECT DISTINCT * FROM t ORDER BY k").toList();
      assertThat(distinct).hasSize(3000);
      assertThat(distinct).allMatch(row -> ("c39-" + row.get("k")).equals(row.get("c39")));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "SELECT id FROM orders ORDER BY total DESC OFFSET 730; 97",
        "SELECT count(*) FROM (SELECT id, sum(total), max(shipped) FROM orders GROUP BY id); 73000",
        "SELECT median(id) FROM orders; 36499.5",
        "SELECT length(string_agg(id)) FROM orders; 426889",
        "SELECT max(place) FROM (SELECT rank() OVER (ORDER BY id) AS place FROM orders); 73000"
      })
  void whatOutgrowsMemoryIsAnswered(String sql, String first) {
    assertThat(Sql.run(store, sql).toList().get(0).get(0)).hasToString(first);
  }

  @Test
  void aResultStreamsInLessMemoryThanItFills() {
    assertThat(Sql.run(store, "SELECT * FROM orders").stream().count()).isEqualTo(Orders.ROWS);
  }

  @Test
  void cancellingStopsARunningQuery() {
    Cancellation cancellation = new Cancellation();
    try (Result result =
        Sql.run(
            store,
            QueryOptions.defaults().withCancellation(cancellation),
            "SELECT * FROM orders")) {
      Iterator<Row> rows = result.iterator();
      assertThat(rows.next().get("id")).isEqualTo(0L);
      cancellation.cancel();
      assertThatThrownBy(() -> rows.forEachRemaining(row -> {}))
          .isInstanceOfSatisfying(
              DaybookException.class,
              e -> assertThat(e.kind()).isEqualTo(DaybookException.Kind.CANCELLED));
    }
  }

  private static long count(String condition) {
    return Sql.run(store, "SELECT count(*) FROM orders WHERE " + condition)
        .toList()
        .get(0)
        .get(0, long.class);
  }

  /** Repeats a format of each number and the next. */
  private static String chain(String format, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> String.format(Locale.ROOT, format, i, i + 1))
        .collect(Collectors.joining());
  }
}
