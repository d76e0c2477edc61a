package dev.daybook.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Rows for tests. */
final class Samples {
  private Samples() {}

  /** Each Daybook type with nulls, repeats, extremes, and days on both sides of 1970. */
  static Dataset<Row> everyType(SparkSession spark) {
    return spark.sql(
        """
        SELECT id,
          IF(id % 17 > 0, date_add(DATE '1968-11-20', int(id * 37 % 900)), NULL) AS day,
          CASE id WHEN 1 THEN DATE '0001-01-01' WHEN 2 THEN DATE '9999-12-31' END AS extreme,
          IF(id % 5 > 0, TIMESTAMP_NTZ '1969-06-30 23:59:59' + make_dt_interval(0, 0, 0, id * 9999.999937), NULL) AS moment,
          CAST(IF(id % 3 > 0, (id * 7919 % 9000 - 2000) * 0.01, NULL) AS decimal(4, 2)) AS price,
          CAST((id % 50 - 20) * 2999999999999.9997 AS decimal(18, 4)) AS large,
          CASE id % 9 WHEN 0 THEN double('NaN') WHEN 1 THEN double('-inf') WHEN 2 THEN NULL ELSE id % 40 / 8 END AS ratio,
          IF(id % 11 > 0, id % 2 = 0, NULL) AS flag,
          array('', 'Zürich', '東京', '😀', NULL, 'a%_b', "' OR 1 = 1 --", '\\uFB01')[int(id % 8)] AS `ci"ty.x`,
          IF(id % 13 > 0, md5(string(id)), NULL) AS code,
          id % 7 - 3 AS units,
          9223372036854775807 - id AS huge
        FROM range(0, 6000, 1, 3)""");
  }

  /** Returns the benchmark's eight queries on orders. */
  static List<String> orderQueries() throws IOException {
    Path file =
        Path.of(
            System.getProperty("repository"),
            "bench/src/main/resources/dev/daybook/bench/data/orders.sql");
    return Stream.of(Files.readString(file).replaceAll("--.*", "").split(";", -1))
        .map(String::strip)
        .filter(query -> !query.isEmpty())
        .toList();
  }

  static Dataset<Row> orders(SparkSession spark, int rows) {
    return spark
        .range(0, rows, 1, 2)
        .selectExpr(
            "concat('C', pmod(hash(id, 1), 3000)) AS CustomerID",
            "date_add(DATE '2018-01-01', pmod(hash(id, 2), 2200)) AS OrderDate",
            "pmod(hash(id, 3), 100) + 1 AS Quantity",
            "CAST(pmod(hash(id, 4), 50000) * 0.01 AS decimal(18, 2)) AS Price",
            "pmod(hash(id, 5), 20) AS EmployeeID",
            "array('Air', 'Rail', 'Road')[pmod(hash(id, 6), 3)] AS ShipVia")
        .selectExpr("*", "Price * Quantity AS Amount");
  }
}
