package dev.daybook.spark;

import static dev.daybook.spark.Sparks.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is pushed down gives the answer that Spark computes from the same rows by itself. */
class PushdownIT {
  private static final List<String> PUSHED_FILTERS =
      """
      day BETWEEN '1969-12-15' AND '1970-01-15'
      day IS NULL OR year(day) = 1969 AND quarter(day) <> 2
      dayofweek(day) = 1 OR weekofyear(day) = 53 OR dayofyear(day) = 60 OR trunc(day, 'WEEK') = '1970-01-05'
      day > '2000-01-01'
      day > moment
      moment < TIMESTAMP '1970-01-01 00:00:00Z'
      moment >= '1969-12-31 12:00:00.5' AND hour(moment) < 7 AND month(moment) IN (1, 12)
      extreme IN (DATE '0001-01-01', DATE '9999-12-31')
      price > 10.005 AND price * units - 1 < large
      price <=> NULL OR price IN (-20.00, 59.19)
      NOT (units IN (1, 2, NULL)) OR units % 2 = -1
      units NOT IN (-3, -2, 0, 1, 10, 11, 12, 13, 14, 15, 16, 17)
      units > 1.5 OR units < ratio
      ratio = double('NaN') OR ratio = -0.0D
      ratio > 4
      flag
      NOT flag OR flag <=> (units > 0)
      `ci"ty.x` = "' OR 1 = 1 --" OR `ci"ty.x` > '\\uFB01'
      contains(`ci"ty.x`, '%_') OR code LIKE 'a%' OR code LIKE '%0'
      coalesce(price, 0) + 1 > 1 AND CASE WHEN flag THEN units WHEN price > 3 THEN 1 END = 1"""
          .lines()
          .toList();

  private static final List<String> FILTERS_LEFT_TO_SPARK =
      """
      `ci"ty.x` = 'Zu\\u0308rich'
      `ci"ty.x` COLLATE UTF8_LCASE = 'ZÜRICH'
      day < DATE '+10000-01-01'
      large / 7 > 1
      try_multiply(ratio, 1e308D) > 0
      large * large * price > 1e20BD
      CAST(price AS int) = 3
      CAST(price AS decimal(3, 1)) = 3.1"""
          .lines()
          .toList();

  @TempDir static Path directory;
  private static final SparkSession spark = Sparks.local();

  @BeforeAll
  static void write() {
    // Compiling so many small queries would take Spark most of the time.
    spark.conf().set("spark.sql.codegen.wholeStage", false);
    spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    Dataset<Row> all = Samples.everyType(spark);
    Sparks.writer(all, "append", "t").save(directory.toString());
    rows(directory, "DELETE FROM t WHERE id % 100 = 99");
    Sparks.writer(all.where("id % 100 < 99"), "append", "timed")
        .option("dateColumn", "moment")
        .save(directory.toString());
    reader("timed")
        .option("partitionRows", 1500)
        .load(directory.toString())
        .createOrReplaceTempView("timed");
    all.where("id % 100 < 99").localCheckpoint().createOrReplaceTempView("plain");
    reader("t").load(directory.toString()).createOrReplaceTempView("whole");
    reader("t")
        .option("partitionRows", 1500)
        .load(directory.toString())
        .createOrReplaceTempView("sliced");
  }

  @Test
  void givesEveryValueBack() {
    assertThat(rows(spark.table("sliced").orderBy("id")))
        .isEqualTo(rows(spark.table("plain").orderBy("id")));
  }

  @TestFactory
  Stream<DynamicTest> filters() {
    List<String> filters =
        Stream.concat(PUSHED_FILTERS.stream(), FILTERS_LEFT_TO_SPARK.stream()).toList();
    List<Row> verdicts =
        spark
            .table("plain")
            .selectExpr(Stream.concat(filters.stream(), Stream.of("id")).toArray(String[]::new))
            .collectAsList();
    return IntStream.range(0, filters.size())
        .mapToObj(
            index ->
                DynamicTest.dynamicTest(
                    filters.get(index),
                    () -> {
                      Dataset<Row> ids =
                          spark.table("sliced").where(filters.get(index)).select("id");
                      assertThat(
                              ids.collectAsList().stream()
                                  .map(row -> row.getLong(0))
                                  .sorted()
                                  .toList())
                          .as(filters.get(index))
                          .isEqualTo(
                              verdicts.stream()
                                  .filter(row -> Objects.equals(row.get(index), true))
                                  .map(row -> row.getLong(filters.size()))
                                  .sorted()
                                  .toList());
                      assertThat(Sparks.plan(ids).contains("Filter "))
                          .as(Sparks.plan(ids))
                          .isEqualTo(index >= PUSHED_FILTERS.size());
                    }));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          whole  | (complete)  | SELECT count(*), count(code), sum(units), sum(large), min(moment), max(ratio), max(code), min(flag) FROM %s
          sliced | (partial)   | SELECT count(*), count(code), sum(units), sum(large), min(moment), max(ratio), max(code), min(flag) FROM %s
          sliced | (complete)  | SELECT count(*), sum(price), avg(units) FROM %s WHERE day > '2000-01-01'
          sliced | (complete)  | SELECT year(day), month(day), sum(price * units), count(DISTINCT code), avg(units) FROM %s GROUP BY 1, 2
          sliced | (complete)  | SELECT trunc(day, 'QUARTER'), flag, sum(price), avg(large) FROM %s GROUP BY 1, 2
          sliced | (partial)   | SELECT quarter(day), `ci"ty.x`, sum(price), sum(-1 * large), count(*), min(price) FROM %s GROUP BY 1, 2
          sliced | (partial)   | SELECT DISTINCT ratio, year(moment) FROM %s
          sliced | ORDER BY    | SELECT day, sum(units) AS total FROM %s GROUP BY day ORDER BY total DESC, day LIMIT 5
          sliced | ORDER BY    | SELECT id, code FROM %s ORDER BY price DESC NULLS FIRST, ratio, code DESC, id LIMIT 7
          sliced | PushedLimit | SELECT 1 FROM %s WHERE flag LIMIT 4000
          sliced | none        | SELECT month(day), count(DISTINCT units) FROM %s GROUP BY 1
          timed  | (complete)  | SELECT year(moment), month(moment), sum(price), count(*) FROM %s WHERE moment > '1969-07-02 12:00:00' OR moment IS NULL GROUP BY 1, 2
          timed  | (partial)   | SELECT hour(moment), max(moment), count(*) FROM %s WHERE moment < '1971-01-02 12:00:00' GROUP BY 1
          whole  | none        | SELECT count(*) FROM (SELECT sum(units) FROM %s)
          sliced | none        | SELECT count(NULL) FROM %s
          sliced | (partial)   | SELECT sum(CASE WHEN flag THEN units * id ELSE year(day) END), avg(id %% 7 - 1) FROM %s
          sliced | none        | SELECT try_sum(coalesce(huge, 0)) FROM %s
          whole  | none        | SELECT try_sum(id * 1000000000000000) FROM %s
          sliced | ORDER BY    | SELECT id FROM %s ORDER BY id DESC LIMIT 5 OFFSET 3
          sliced | ORDER BY    | SELECT id FROM %s ORDER BY id LIMIT 10000
          sliced | none        | SELECT try_sum(huge) FROM %s
          sliced | none        | SELECT CAST(avg(huge) AS float) FROM %s
          """)
  void aggregatesAndLimits(String view, String pushed, String query) {
    Dataset<Row> answer = spark.sql(query.formatted(view));

    assertThat(sorted(answer)).isEqualTo(sorted(spark.sql(query.formatted("plain"))));
    if (pushed.equals("none")) {
      assertThat(Sparks.plan(answer)).doesNotContain("PushedAggregates");
    } else {
      assertThat(Sparks.plan(answer)).contains(pushed);
    }
  }

  @Test
  void anOrderWithALimitPastTenThousandStaysWithSpark() {
    assertThat(Sparks.plan(spark.table("whole").orderBy("id").limit(10_001)))
        .doesNotContain("PushedTopN");
  }

  @Test
  void aTaskFinishesUpToAHundredThousandGroups(@TempDir Path other) {
    assertThat(planOfGroups(100_000, other)).contains("(complete)");
    assertThat(planOfGroups(100_001, other)).contains("(partial)");
  }

  @Test
  @Tag("long")
  void aTaskCountsUpToTwoMillionDistinctValues(@TempDir Path other) {
    Dataset<Row> edge = distinctByMonth(2 << 20, other);
    assertThat(Sparks.plan(edge)).contains("(complete)");
    assertThat(Sparks.rows(edge)).containsExactly("2024|5|2097152");
    Dataset<Row> past = distinctByMonth((2 << 20) + 1, other);
    assertThat(Sparks.plan(past)).doesNotContain("PushedAggregates");
    assertThat(Sparks.rows(past)).containsExactly("2024|5|2097153");
  }

  private static Dataset<Row> distinctByMonth(int rows, Path store) {
    Sparks.writer(spark.range(rows).selectExpr("DATE '2024-05-06' AS day", "id"), "overwrite", "t")
        .save(store.toString());
    reader("t").load(store.toString()).createOrReplaceTempView("ids");
    return spark.sql("SELECT year(day), month(day), count(DISTINCT id) FROM ids GROUP BY 1, 2");
  }

  private static String planOfGroups(int groups, Path store) {
    Sparks.writer(spark.range(groups).toDF(), "overwrite", "t").save(store.toString());
    return Sparks.plan(reader("t").load(store.toString()).groupBy("id").count());
  }

  @Test
  void aLongChainOfConditionsIsPushed() {
    String chain =
        IntStream.range(0, 80).mapToObj(id -> "id = " + id).collect(Collectors.joining(" OR "));
    Dataset<Row> ids = spark.table("whole").where(chain).select("id");

    assertThat(sorted(ids))
        .hasSizeGreaterThan(70)
        .isEqualTo(sorted(spark.table("plain").where(chain).select("id")));
    assertThat(Sparks.plan(ids)).doesNotContain("Filter ");
  }

  @Test
  void readsOnlyTheColumnsAndDaysThatAreAskedFor() {
    Dataset<Row> month =
        spark.sql("SELECT code FROM sliced WHERE year(day) = 1970 AND month(day) = 2");

    assertThat(Sparks.plan(month)).containsPattern("BatchScan t\\[code#\\d+]");
    assertThat(month.rdd().getNumPartitions()).isEqualTo(1);
    assertThat(spark.table("sliced").rdd().getNumPartitions()).isEqualTo(5);
  }

  @Test
  void theDriverReadsNoRowToPlanAFilterOnTheTimeOfDay() {
    assertThat(spark.table("timed").where("hour(moment) = 3").rdd().getNumPartitions())
        .isEqualTo(spark.table("timed").where("moment IS NOT NULL").rdd().getNumPartitions());
  }

  private static DataFrameReader reader(String table) {
    return Sparks.reader(spark, table).option("timestampType", "timestamp_ntz");
  }

  private static List<String> sorted(Dataset<Row> rows) {
    return rows(rows).stream().sorted().toList();
  }
}
