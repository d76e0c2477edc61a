package dev.daybook.spark;

import static dev.daybook.spark.Sparks.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.loader.Loader;
import dev.daybook.query.Sql;
import dev.daybook.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parquet files pass between Spark and Daybook. */
class ParquetIT {
  private final SparkSession spark = Sparks.local();
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "snappy, v1, INT96, false",
    "zstd, v2, TIMESTAMP_MICROS, true",
    "gzip, v2, TIMESTAMP_MILLIS, false"
  })
  void loadsWhatSparkWrites(String codec, String version, String times, boolean decimalsAsBytes)
      throws IOException {
    spark.conf().set("spark.sql.parquet.outputTimestampType", times);
    spark.conf().set("spark.sql.parquet.writeLegacyFormat", decimalsAsBytes);
    Dataset<Row> rows = Samples.everyType(spark);
    rows.selectExpr("*", "TIMESTAMP '1899-12-31 23:59:59.125Z' AS instant")
        .write()
        .option("compression", codec)
        .option("parquet.writer.version", version)
        .option("parquet.page.row.count.limit", 700)
        .parquet(directory.resolve("out").toString());

    load();

    assertThat(rows(directory.resolve("store"), "SELECT * FROM t ORDER BY id"))
        .isEqualTo(rows(rows).stream().map(row -> row + "|1899-12-31T23:59:59.125").toList());
  }

  @Test
  void refusesDatesInTheOldCalendarOfSpark() {
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY");
    spark
        .sql("SELECT DATE '1500-03-01' AS day")
        .write()
        .parquet(directory.resolve("out").toString());

    assertThatThrownBy(this::load).hasMessageContainingAll("row 1", "day", "CORRECTED");
  }

  @Test
  void sparkReadsWhatDaybookWrites() throws IOException {
    Dataset<Row> rows = Samples.everyType(spark);
    Sparks.writer(rows, "append", "t").save(directory.resolve("store").toString());
    Path file = directory.resolve("out.parquet");
    try (Store store = Store.open(directory.resolve("store"))) {
      Sql.run(store, "COPY (SELECT *, large * -1000000000 AS wide FROM t) TO '" + file + "'")
          .close();
    }

    assertThat(rows(spark.read().parquet(file.toString()).orderBy("id")))
        .isEqualTo(rows(rows.selectExpr("*", "large * -1000000000")));
  }

  private void load() throws IOException {
    try (Store store = Store.open(directory.resolve("store"));
        Stream<Path> files = Files.list(directory.resolve("out"))) {
      Loader.into(store, "t")
          .dateColumn("day")
          .load(files.filter(file -> file.toString().endsWith(".parquet")).toList());
    }
  }
}
