package dev.daybook.bench.measure;

import dev.daybook.bench.data.Dataset;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;

/** The directory of a run, and both engines set up alike. */
public record Workbench(Path directory, int threads) {
  public Path store(String name) {
    return directory.resolve(name + ".daybook");
  }

  public Path duckDbFile(String name) {
    return directory.resolve(name + ".duckdb");
  }

  public String daybookUrl(String name) {
    return "jdbc:daybook:" + store(name) + "?threads=" + threads;
  }

  public String duckDbUrl(String name) {
    return "jdbc:duckdb:"
        + duckDbFile(name)
        + ";autoinstall_known_extensions=false;autoload_known_extensions=false;threads="
        + threads;
  }

  public Connection daybook(String name) throws SQLException {
    return DriverManager.getConnection(daybookUrl(name));
  }

  public Connection daybookWithoutTotals(String name) throws SQLException {
    return DriverManager.getConnection(daybookUrl(name) + "&storedTotals=false");
  }

  public Connection duckDb(String name) throws SQLException {
    return DriverManager.getConnection(duckDbUrl(name));
  }

  /** Loads a new store with the command, which infers the types. */
  public Child loadDaybook(Dataset data, String javaOptions) throws Exception {
    Trees.delete(store(data.name()));
    return Child.daybook(
        javaOptions,
        "load",
        store(data.name()),
        data.table(),
        data.fileIn(directory),
        "--threads",
        threads);
  }

  /** Loads a new store through JDBC, in a new JVM that has none of the command's options. */
  public Child loadFromJava(Dataset data) throws Exception {
    Trees.delete(store(data.name()));
    return Child.java(
        List.of(),
        System.getProperty("java.class.path"),
        RunStatement.class,
        daybookUrl(data.name()),
        "COPY %s FROM '%s'"
            .formatted(data.table(), data.fileIn(directory).toString().replace("'", "''")));
  }

  /** Loads a new file in this JVM, sorted by date, and returns the seconds. */
  public double loadDuckDb(Dataset data) throws Exception {
    Trees.delete(duckDbFile(data.name()));
    String sql =
        "CREATE TABLE %s AS SELECT * FROM read_csv('%s', delim = '\t', quote = '\"', types = {%s}) ORDER BY %s"
            .formatted(
                data.table(),
                data.fileIn(directory).toString().replace("'", "''"),
                data.money().stream()
                    .map(column -> "'" + column + "': 'DECIMAL(15,2)'")
                    .collect(Collectors.joining(", ")),
                data.dateColumn());
    try (Connection connection = duckDb(data.name());
        Statement statement = connection.createStatement()) {
      return Samples.time(
          () -> {
            statement.execute(sql);
            statement.execute("CHECKPOINT");
          });
    }
  }
}
