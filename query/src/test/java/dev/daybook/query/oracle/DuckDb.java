package dev.daybook.query.oracle;

import dev.daybook.DataType;
import java.math.BigDecimal;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** The database whose answers Daybook's are checked against. */
public final class DuckDb implements AutoCloseable {
  private final DuckDBConnection connection;

  public DuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("threads", "1");
    connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", settings);
    execute("SET order_by_non_integer_literal = true");
    // With this rule, DuckDB 2.0 gets some HAVING sums over a left join wrong; without, it agrees.
    execute("SET disabled_optimizers = 'statistics_propagation'");
  }

  public void create(TestTable table) throws SQLException {
    execute(
        table.columns().stream()
            .map(column -> '"' + column.name() + "\" " + typeName(column.type()))
            .collect(
                Collectors.joining(", ", "CREATE OR REPLACE TABLE " + table.name() + " (", ")")));
    try (DuckDBAppender appender = connection.createAppender(table.name())) {
      for (List<List<Object>> load : table.loads()) {
        for (List<Object> row : load) {
          appender.beginRow();
          for (Object value : row) {
            append(appender, value);
          }
          appender.endRow();
        }
      }
    }
  }

  public long execute(String sql) throws SQLException {
    try (java.sql.Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }

  public Answer query(String sql) throws SQLException {
    try (java.sql.Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      ResultSetMetaData columns = result.getMetaData();
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
          row.add(
              columns.getColumnType(column) == java.sql.Types.TIMESTAMP
                  ? result.getObject(column, LocalDateTime.class)
                  : result.getObject(column));
        }
        rows.add(row);
      }
      return new Answer(rows);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String typeName(DataType type) {
    return type.equals(DataType.INT) ? "bigint" : type.toString();
  }

  private static void append(DuckDBAppender appender, Object value) throws SQLException {
    if (value == null) {
      appender.appendNull();
    } else if (value instanceof Long whole) {
      appender.append(whole);
    } else if (value instanceof BigDecimal decimal) {
      appender.append(decimal);
    } else if (value instanceof Double real) {
      appender.append(real);
    } else if (value instanceof Boolean truth) {
      appender.append(truth);
    } else if (value instanceof LocalDate date) {
      appender.append(date);
    } else if (value instanceof LocalDateTime time) {
      appender.append(time);
    } else {
      appender.append((String) value);
    }
  }
}
