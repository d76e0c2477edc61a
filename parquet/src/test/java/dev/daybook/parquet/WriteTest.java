package dev.daybook.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.loader.Loader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class WriteTest extends WithLake {
  @Test
  void duckDbAndDaybookReadEveryTypeBack() throws Exception {
    lake.loader().dateColumn("day").load(lake.duckWrites(Lake.EVERY_TYPE));

    Path file = lake.daybookWrites("SELECT * FROM t");

    List<List<Object>> expected = lake.duckRows(Lake.EVERY_TYPE + " ORDER BY id");
    assertThat(lake.duckRows("FROM '" + file + "' ORDER BY id")).isEqualTo(expected);
    Loader.into(lake.store, "again").dateColumn("day").load(file);
    assertThat(lake.rows("SELECT * FROM again ORDER BY id")).isEqualTo(expected);
  }

  @Test
  void writesLogicalTypes() throws Exception {
    Path file =
        lake.daybookWrites(
            "SELECT 1 AS x, CAST(-1.5 AS decimal(9,2)) AS x, CAST(-1.5 AS decimal(18,2)), CAST('-123456789012345678901234567890.5' AS decimal(38,1)), DATE '1900-02-28', TIMESTAMP '1900-02-28 01:02:03', 'a', true");

    assertThat(lake.duckRows("SELECT column_type FROM (DESCRIBE FROM '" + file + "')"))
        .hasToString(
            "[[BIGINT], [DECIMAL(9,2)], [DECIMAL(18,2)], [DECIMAL(38,1)], [DATE], [TIMESTAMP], [VARCHAR], [BOOLEAN]]");
    assertThat(lake.duckRows("FROM '" + file + "'"))
        .hasToString(
            "[[1, -1.50, -1.50, -123456789012345678901234567890.5, 1900-02-28, 1900-02-28T01:02:03, a, true]]");
    assertThat(lake.duckRows("SELECT x_2 FROM '" + file + "'")).hasToString("[[-1.50]]");
  }

  @Test
  void writesAnEmptyResult() throws Exception {
    Path file = lake.daybookWrites("SELECT 1 AS x WHERE 1 = 2");

    assertThat(lake.duckRows("SELECT count(x) FROM '" + file + "'")).hasToString("[[0]]");
  }

  @Test
  void cutsRowGroupsWithBoundsThatReadersCanTrust() throws Exception {
    // The texts outgrow their dictionary in the middle of a row group.
    Path source =
        lake.duckWrites(
            """
            SELECT DATE '1960-01-01' + (i // 100)::INT AS day, i - 550000 AS n, NULL::INT AS nothing,
              CASE WHEN i BETWEEN 100000 AND 200000 THEN md5(i::VARCHAR) ELSE 'same' END AS code
            FROM range(600000) AS rows(i)""");
    lake.loader().load(source);

    Path file = lake.daybookWrites("SELECT * FROM t");

    assertThat(
            lake.duckRows(
                "SELECT count(DISTINCT row_group_id), min(stats_min_value), max(stats_max_value) FROM parquet_metadata('"
                    + file
                    + "') WHERE path_in_schema = 'day'"))
        .hasToString("[[2, 1960-01-01, 1976-06-04]]");
    for (String condition :
        List.of("true", "n > -5", "n < -549000", "day >= '1975-01-01'", "nothing IS NULL")) {
      String query = "SELECT count(*), sum(hash(day, n, code)) FROM '%s' WHERE " + condition;
      assertThat(lake.duckRows(query.formatted(file)))
          .isEqualTo(lake.duckRows(query.formatted(source)));
    }
    Loader.into(lake.store, "again").load(file);
    assertThat(lake.rows("SELECT count(DISTINCT code), sum(n) FROM again"))
        .isEqualTo(lake.rows("SELECT count(DISTINCT code), sum(n) FROM t"));
  }
}
