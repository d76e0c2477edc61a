package dev.daybook.query;

import dev.daybook.DaybookException;
import dev.daybook.storage.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Statements of each shape that can grow, on a table of 5,000 rows, with what each must give. */
final class LargeStatements {
  /**
   * A kind of statement.
   *
   * @param most the largest size that is within the limits
   * @param limit a part of the message for one more
   * @param answer the number of rows and the last value, for each size
   */
  record Shape(
      String name, int most, String limit, IntFunction<String> sql, IntFunction<String> answer) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final String LENGTH = "1,000,000 characters";
  private static final String NESTING = "nest at most 64";
  private static final String DEPTH = "nest at most 400";
  private static final String QUERIES = "nest at most 100";
  private static final String TABLES = "1,000 tables";
  private static final String STEPS = "50,000 steps";
  private static final String COLUMNS = "10,000 columns";

  /** Those whose size is bounded by nesting, and so are short. */
  static final List<Shape> DEEP =
      List.of(
          nested("parentheses", "(", "k", ")", 64, "4999"),
          nested("nullif", "nullif(", "k", ", 1)", 64, "4999"),
          nested("coalesce", "coalesce(", "nullif(k, 4999)", ", -k)", 63, "-4999"),
          nested("coalesce to the right", "coalesce(nullif(k, 4999), ", "7", ")", 63, "7"),
          nested("coalesce of texts", "coalesce(", "nullif(s, 'v1')", " || '', 'x')", 63, "v4999"),
          nested(
              "CASE x WHEN", "CASE ", "k", " WHEN 1 THEN 2 WHEN 2 THEN 3 ELSE k END", 64, "4999"),
          nested("BETWEEN", "(", "k > 5", ") BETWEEN (k > 9999) AND true", 64, "true"),
          nested("IN", "(", "k > 5", ") IN (k > 9, k < 3)", 64, "true"),
          nested("tuples", "(", "k > 5", ", k) > (false, 1)", 64, "true"),
          nested("subqueries", "(SELECT ", "k", ")", 64, "4999"),
          new Shape(
              "operators",
              399,
              DEPTH,
              n -> "SELECT k" + " + k".repeat(n) + " FROM t",
              n -> "5000 " + 4999L * (n + 1)),
          new Shape(
              "NOT",
              398,
              DEPTH,
              n -> "SELECT " + "NOT ".repeat(n) + "k < 0 FROM t",
              n -> "5000 " + (n % 2 == 1)),
          new Shape(
              "intervals",
              398,
              DEPTH,
              n -> "SELECT day::timestamp" + " + INTERVAL 0 DAY".repeat(n) + " FROM t",
              n -> "5000 2024-02-19T00:00"),
          aliases("doubling aliases", "k", "(a%1$d + a%1$d) // 2", 196, "4999"),
          aliases(
              "aliases in branches",
              "k",
              "CASE WHEN k %% %2$d = 0 THEN a%1$d WHEN k > 9 THEN abs(a%1$d) ELSE a%1$d END",
              131,
              "4999"),
          aliases(
              "aliases of conditions",
              "k > 5",
              "(a%1$d AND k > %1$d) OR (a%1$d AND s > 'a')",
              196,
              "true"),
          new Shape(
              "subqueries in FROM",
              64,
              NESTING,
              n -> "FROM " + "(SELECT k + k - k AS k FROM ".repeat(n) + "t" + ")".repeat(n),
              n -> "5000 4999"),
          new Shape(
              "a chain of WITH",
              98,
              QUERIES,
              n ->
                  "WITH t0 AS (SELECT k FROM t)"
                      + each(
                          n,
                          ", t%2$d AS (SELECT coalesce(k + k - k, 0) AS k FROM t%1$d WHERE k > 0)")
                      + " FROM t"
                      + n,
              n -> "4999 4999"),
          new Shape(
              "a doubling chain of WITH",
              32,
              QUERIES,
              n ->
                  "WITH t0 AS (SELECT k FROM t WHERE k < 9)"
                      + each(n, ", t%2$d AS (SELECT a.k FROM t%1$d a JOIN t%1$d b USING (k))")
                      + " SELECT sum(k) FROM t"
                      + n,
              n -> "1 36"),
          new Shape(
              "joins",
              63,
              "at most 64 tables",
              n -> "SELECT count(*) FROM t t0" + each(n, " JOIN t t%2$d ON t%2$d.k = t%1$d.k + 1"),
              n -> "1 " + (5000 - n)),
          new Shape(
              "grouping sets",
              64,
              "64 grouping sets",
              n ->
                  "SELECT count(*) FROM t GROUP BY GROUPING SETS ("
                      + list(n, "(k // %2$d < 0)")
                      + ")",
              n -> n + " 5000"),
          new Shape(
              "grouping sets of grouping sets",
              2,
              STEPS,
              n ->
                  "SELECT count(*) FROM "
                      + "(SELECT 1 AS k FROM ".repeat(n)
                      + "range(1) r(k)"
                      + " GROUP BY CUBE (k, k, k, k, k, k))".repeat(n),
              n -> "1 64"),
          new Shape(
              "windows",
              32,
              "32 different windows",
              n -> "SELECT " + list(n, "count(*) OVER (PARTITION BY k + %d)") + " FROM t",
              n -> "5000 1"));

  /** Those that are long. */
  static final List<Shape> LONG =
      List.of(
          filter("pairs joined by OR", 30_000, " OR ", "(k = %d AND s = 'v%1$d')", "5000"),
          filter("conditions joined by AND", 50_000, " AND ", "k + %d <> 0", "4999"),
          filter("days joined by OR", 40_000, " OR ", "day(day) = %d", "5000"),
          filter("tiny conditions", 142_000, " OR ", "k=1", "1"),
          new Shape(
              "IN",
              499_000,
              LENGTH,
              n ->
                  padded("SELECT count(*) FROM t WHERE k IN (" + "1,".repeat(n) + "2)", n, 499_000),
              n -> "1 2"),
          new Shape(
              "IN of texts",
              90_000,
              LENGTH,
              n ->
                  padded("SELECT count(*) FROM t WHERE s IN (" + list(n, "'v%d'") + ")", n, 90_000),
              n -> "1 5000"),
          new Shape(
              "IN of tuples",
              50_000,
              LENGTH,
              n ->
                  padded(
                      "SELECT count(*) FROM t WHERE (k, s) IN (" + list(n, "(%d, 'v%1$d')") + ")",
                      n,
                      50_000),
              n -> "1 5000"),
          new Shape(
              "IN in parentheses",
              100_000,
              LENGTH,
              n ->
                  padded(
                      "SELECT "
                          + "(".repeat(30)
                          + "(SELECT count(*) FROM t WHERE k IN ("
                          + list(n, "%d")
                          + "))"
                          + " + 0)".repeat(30),
                      n,
                      100_000),
              n -> "1 5000"),
          new Shape(
              "VALUES",
              249_000,
              LENGTH,
              n -> padded("SELECT count(*) FROM (VALUES " + "(1),".repeat(n) + ")", n, 249_000),
              n -> "1 " + n),
          new Shape(
              "VALUES of subqueries",
              998,
              TABLES,
              n -> "SELECT count(*) FROM (VALUES " + list(n, "((SELECT %d))") + ", ((SELECT 0)))",
              n -> "1 " + (n + 1)),
          new Shape(
              "INSERT",
              249_000,
              LENGTH,
              n -> padded("INSERT INTO u VALUES " + "(1),".repeat(n), n, 249_000),
              n -> n + " changed"),
          new Shape(
              "WHEN",
              40_000,
              LENGTH,
              n ->
                  padded(
                      "SELECT CASE k + 0" + each(n, " WHEN %d THEN %d") + " END FROM t", n, 40_000),
              n -> "5000 5000"),
          new Shape(
              "coalesce of many",
              45_000,
              LENGTH,
              n ->
                  padded(
                      "SELECT coalesce("
                          + list(n, "nullif(k, k+%d*0)").replace(", ", ",")
                          + ", 7) FROM t",
                      n,
                      45_000),
              n -> "5000 7"),
          new Shape(
              "a join on pairs",
              20_000,
              LENGTH,
              n ->
                  padded(
                      "SELECT count(*) FROM t a JOIN t b ON a.k = b.k AND ("
                          + list(n, "(a.k = %d AND b.s = 'v%1$d')").replace(", ", " OR ")
                          + ")",
                      n,
                      20_000),
              n -> "1 5000"),
          new Shape(
              "a join on many keys",
              20_000,
              LENGTH,
              n ->
                  padded(
                      "SELECT count(*) FROM (FROM t LIMIT 50) a JOIN t b ON b.k < 99 AND "
                          + list(n, "a.k + %d = b.k + %1$d").replace(", ", " AND "),
                      n,
                      20_000),
              n -> "1 50"),
          new Shape(
              "computed columns",
              10_000,
              COLUMNS,
              n -> "SELECT " + list(n, "k + %d") + " FROM t",
              n -> "5000 " + (4998 + n)),
          new Shape(
              "computed texts",
              10_000,
              COLUMNS,
              n -> "SELECT " + list(n, "upper(s) || %d") + " FROM t WHERE k < 300",
              n -> "300 V299" + (n - 1)),
          new Shape(
              "aliases of one",
              9_999,
              COLUMNS,
              n -> "SELECT k + 1 AS a, " + list(n, "a + %d AS b%1$d") + " FROM t LIMIT 3",
              n -> "3 " + (n + 2)),
          new Shape(
              "aggregates",
              10_000,
              COLUMNS,
              n -> "SELECT " + list(n, "max(k + %d)") + " FROM t",
              n -> "1 " + (4998 + n)),
          new Shape(
              "sums of a CASE",
              10_000,
              COLUMNS,
              n ->
                  "SELECT "
                      + list(n, "sum(CASE WHEN k = %d THEN k ELSE 0 END)")
                      + " FROM t WHERE k < 99",
              n -> "1 0"),
          new Shape(
              "keys",
              10_000,
              COLUMNS,
              n -> "SELECT count(*) FROM t WHERE k < 99 GROUP BY " + list(n, "k + %d"),
              n -> "99 1"),
          new Shape(
              "sort keys",
              10_000,
              COLUMNS,
              n -> "SELECT k FROM t WHERE k < 99 ORDER BY " + list(n, "k + %d"),
              n -> "99 98"),
          new Shape(
              "window functions",
              10_000,
              COLUMNS,
              n -> "SELECT " + list(n, "max(k + %d) OVER ()") + " FROM t WHERE k < 9",
              n -> "9 " + (7 + n)),
          new Shape(
              "columns by name",
              10_000,
              COLUMNS,
              n ->
                  "SELECT "
                      + list(n, "c%d")
                      + " FROM (SELECT "
                      + list(n, "k + %d AS c%1$d")
                      + " FROM t) LIMIT 1",
              n -> "1 " + (n - 1)),
          new Shape(
              "PIVOT",
              1_000,
              "1,000 columns",
              n -> "PIVOT (SELECT day, k % " + n + " AS c FROM t) ON c",
              n -> "50 1"),
          new Shape(
              "UNPIVOT",
              10_000,
              COLUMNS,
              n ->
                  "SELECT count(*) FROM (UNPIVOT (FROM t LIMIT 500) ON "
                      + list(n, "k + %d AS c%1$d")
                      + ")",
              n -> "1 " + 500 * n),
          new Shape(
              "UNION ALL",
              999,
              TABLES,
              n ->
                  "SELECT count(*) FROM ("
                      + list(n, "SELECT k + %d FROM t").replace(", ", " UNION ALL ")
                      + ")",
              n -> "1 " + 5000 * n),
          new Shape(
              "UNION",
              999,
              TABLES,
              n ->
                  "SELECT count(*) FROM ("
                      + list(n, "SELECT k + %d FROM t").replace(", ", " UNION ")
                      + ")",
              n -> "1 " + (4999 + n)),
          new Shape(
              "subqueries of the row",
              497,
              STEPS,
              n ->
                  "SELECT "
                      + list(n, "(SELECT max(k) + %d FROM t b WHERE b.k = t.k)")
                      + " FROM t WHERE k = 1",
              n -> "1 " + n),
          new Shape(
              "EXISTS",
              499,
              TABLES,
              n ->
                  "SELECT count(*) FROM t WHERE "
                      + list(n, "EXISTS (FROM t b WHERE b.k = t.k + %d)").replace(", ", " AND "),
              n -> "1 " + (5001 - n)),
          new Shape(
              "NOT IN",
              142,
              STEPS,
              n ->
                  "SELECT count(*) FROM t WHERE "
                      + list(n, "k NOT IN (SELECT %d)").replace(", ", " AND "),
              n -> "1 " + (5000 - n)),
          new Shape(
              "entries of WITH",
              30_000,
              LENGTH,
              n -> padded("WITH " + list(n, "w%d AS (SELECT 1)") + " FROM w0", n, 30_000),
              n -> "1 1"));

  private LargeStatements() {}

  /** Runs each long shape at its limit and just past it, and prints its name and any fault. */
  public static void main(String[] arguments) {
    try (Store store = open(Path.of(arguments[0]))) {
      for (Shape shape : LONG) {
        System.out.println(shape + fault(store, shape));
      }
    }
  }

  static Store open(Path directory) {
    Store store = Store.open(directory);
    Sql.run(
        store,
        "CREATE TABLE t AS SELECT DATE '2024-01-01' + k // 100 AS day, k, 'v' || k AS s FROM range(5000) r(k)");
    Sql.run(store, "CREATE TABLE u (k int)");
    return store;
  }

  /** Returns what is wrong at the limit or just past it, or else nothing. */
  static String fault(Store store, Shape shape) {
    String within = outcome(store, shape.sql.apply(shape.most));
    String past = outcome(store, shape.sql.apply(shape.most + 1));
    return (within.equals(shape.answer.apply(shape.most)) ? "" : " At the limit: " + within)
        + (past.startsWith("LIMIT") && past.contains(shape.limit)
            ? ""
            : " Past the limit: " + past);
  }

  private static String outcome(Store store, String sql) {
    try (Result result = Sql.run(store, sql)) {
      if (result.changedRows().isPresent()) {
        return result.changedRows().getAsLong() + " changed";
      }
      int rows = 0;
      Object last = null;
      for (Row row : result) {
        rows++;
        last = row.get(result.columns().size() - 1);
      }
      return rows + " " + last;
    } catch (DaybookException e) {
      return e.kind() + " " + e.getMessage().lines().findFirst().orElseThrow();
    }
  }

  private static Shape nested(
      String name, String before, String core, String after, int most, String last) {
    return new Shape(
        name,
        most,
        NESTING,
        n -> "SELECT " + before.repeat(n) + core + after.repeat(n) + " FROM t",
        n -> "5000 " + last);
  }

  /** Only the last alias is kept, and it is tested too. */
  private static Shape aliases(String name, String first, String next, int most, String last) {
    return new Shape(
        name,
        most,
        DEPTH,
        n ->
            String.format(
                Locale.ROOT,
                "SELECT a%d FROM (SELECT %s AS a0%s FROM t) WHERE a%1$d IS NOT NULL",
                n,
                first,
                each(n, ", " + next + " AS a%2$d")),
        n -> "5000 " + last);
  }

  private static Shape filter(String name, int most, String connective, String arm, String count) {
    return new Shape(
        name,
        most,
        LENGTH,
        n ->
            padded(
                "SELECT count(*) FROM t WHERE " + list(n, arm).replace(", ", connective), n, most),
        n -> "1 " + count);
  }

  /** Fills a statement with spaces to the greatest length, or past its size, to one more. */
  private static String padded(String sql, int size, int most) {
    return sql + " ".repeat(1_000_000 + size - most - sql.length());
  }

  private static String list(int count, String format) {
    return each(count, ", " + format).substring(2);
  }

  /** Repeats a format of each number and the next. */
  private static String each(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(i -> String.format(Locale.ROOT, format, i, i + 1))
        .collect(Collectors.joining());
  }
}
