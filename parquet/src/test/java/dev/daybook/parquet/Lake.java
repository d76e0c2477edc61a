package dev.daybook.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.loader.Loader;
import dev.daybook.query.Result;
import dev.daybook.query.Sql;
import dev.daybook.storage.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A store and a DuckDB beside it, which exchange files in one directory. */
final class Lake implements AutoCloseable {
  /** Each Daybook type with nulls, repeats, extremes, and days on both sides of 1970. */
  static final String EVERY_TYPE =
      """
      SELECT i AS id,
        CASE WHEN i % 7 > 0 THEN DATE '1969-12-01' + (i * 37 % 900 - 400)::INT END AS day,
        CASE i WHEN 1 THEN DATE '0001-01-01' WHEN 2 THEN DATE '9999-12-31' END AS extreme,
        CASE WHEN i % 5 > 0 THEN TIMESTAMP '1969-12-31 23:59:59' + to_microseconds((i - 900) * 9999999937) END AS moment,
        CASE WHEN i % 3 > 0 THEN ((i - 5000) * 0.01)::DECIMAL(9, 2) END AS small,
        ((i % 50 - 25) * 3999999999999.9997)::DECIMAL(18, 4) AS large,
        CASE i % 9 WHEN 0 THEN 'NaN'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE WHEN 2 THEN NULL ELSE i / 7 END AS ratio,
        CASE WHEN i % 11 > 0 THEN i % 2 = 0 END AS flag,
        ['', 'Zürich', '東京', '😀', NULL, 'NULL'][i % 6 + 1] AS city,
        CASE WHEN i % 13 > 0 THEN md5(i::VARCHAR) END AS code,
        CASE i % 3 WHEN 0 THEN 9223372036854775807 WHEN 1 THEN -9223372036854775807 END AS whole
      FROM range(10000) AS rows(i)""";

  final Store store;
  private final Path directory;
  private final Connection duck;
  private int files;

  Lake(Path directory) throws SQLException {
    this.directory = directory;
    store = Store.open(directory.resolve("store"));
    Properties offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    duck = DriverManager.getConnection("jdbc:duckdb:", offline);
  }

  Path newFile() {
    return directory.resolve(files++ + ".parquet");
  }

  Path duckWrites(String query, String... options) throws SQLException {
    Path file = newFile();
    try (Statement statement = duck.createStatement()) {
      statement.execute(
          "COPY (%s) TO '%s' (%s)"
              .formatted(
                  query,
                  file,
                  Stream.concat(Stream.of("FORMAT parquet"), Stream.of(options))
                      .collect(Collectors.joining(", "))));
    }
    return file;
  }

  /** Returns rows in the classes that Daybook gives. */
  List<List<Object>> duckRows(String query) throws SQLException {
    List<List<Object>> rows = new ArrayList<>();
    try (Statement statement = duck.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      ResultSetMetaData columns = result.getMetaData();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
          row.add(
              columns.getColumnTypeName(column).equals("TIMESTAMP")
                  ? result.getObject(column, LocalDateTime.class)
                  : result.getObject(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  Loader loader() {
    return Loader.into(store, "t");
  }

  List<List<Object>> rows(String query) {
    try (Result result = Sql.run(store, query)) {
      int width = result.columns().size();
      return result.stream()
          .map(row -> IntStream.range(0, width).mapToObj(row::get).toList())
          .toList();
    }
  }

  /** Returns the values of the table's only row as text. */
  List<String> onlyRow() {
    List<List<Object>> rows = rows("SELECT * FROM t");
    assertThat(rows).hasSize(1);
    return rows.get(0).stream().map(String::valueOf).toList();
  }

  Path daybookWrites(String query) throws IOException {
    Path file = newFile();
    Sql.run(store, "COPY (%s) TO '%s'".formatted(query, file)).close();
    return file;
  }

  @Override
  public void close() throws SQLException {
    store.close();
    duck.close();
  }
}
