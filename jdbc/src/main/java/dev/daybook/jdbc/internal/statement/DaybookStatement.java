package dev.daybook.jdbc.internal.statement;

import dev.daybook.jdbc.internal.common.SqlErrors;
import dev.daybook.jdbc.internal.link.Link;
import dev.daybook.query.internal.session.Cursor;
import dev.daybook.query.internal.session.Prepared;
import dev.daybook.query.internal.syntax.Statement;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs SQL text. */
public class DaybookStatement extends Outcomes {
  private final List<String> batch = new ArrayList<>();

  public DaybookStatement(Connection connection, Link link) {
    super(connection, link);
  }

  /** Checks a wish for generated keys, which no table has. */
  public static void checkNoKeys(int keys) throws SQLException {
    if (keys == RETURN_GENERATED_KEYS) {
      throw noKeys();
    }
    if (keys != NO_GENERATED_KEYS) {
      throw SqlErrors.badArgument(keys + " does not say whether to return generated keys");
    }
  }

  public static SQLException noKeys() {
    return SqlErrors.unsupported("Returning generated keys");
  }

  /** Parses the text that a method of {@link Statement} is given. */
  Prepared parse(String sql) throws SQLException {
    reset();
    return Link.parse(sql);
  }

  @Override
  public boolean execute(String sql) throws SQLException {
    return run(parse(sql), List.of());
  }

  @Override
  public ResultSet executeQuery(String sql) throws SQLException {
    return runQuery(parse(sql), List.of());
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return toInt(executeLargeUpdate(sql));
  }

  @Override
  public long executeLargeUpdate(String sql) throws SQLException {
    return runUpdate(parse(sql), List.of());
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    whileOpen(batch).add(sql);
  }

  @Override
  public void clearBatch() throws SQLException {
    whileOpen(batch).clear();
  }

  @Override
  public int[] executeBatch() throws SQLException {
    long[] large = executeLargeBatch();
    int[] counts = new int[large.length];
    Arrays.setAll(counts, entry -> toInt(large[entry]));
    return counts;
  }

  @Override
  public long[] executeLargeBatch() throws SQLException {
    List<String> entries = new ArrayList<>(batch);
    clearBatch();
    BatchCounts counts = new BatchCounts(entries.size());
    return watched(
        (watch, warnings) -> {
          try {
            for (String sql : entries) {
              Cursor outcome = link.execute(checkUpdate(Link.parse(sql)), List.of(), watch);
              warnings.addAll(outcome.warnings());
              counts.accept(outcome.changedRows().orElse(0));
            }
            return counts.all();
          } catch (SQLTimeoutException e) {
            throw e;
          } catch (SQLException e) {
            throw counts.failure(e, false);
          }
        });
  }

  @Override
  public boolean execute(String sql, int keys) throws SQLException {
    checkNoKeys(keys);
    return execute(sql);
  }

  @Override
  public int executeUpdate(String sql, int keys) throws SQLException {
    return toInt(executeLargeUpdate(sql, keys));
  }

  @Override
  public long executeLargeUpdate(String sql, int keys) throws SQLException {
    checkNoKeys(keys);
    return executeLargeUpdate(sql);
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    throw noKeys();
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    throw noKeys();
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw noKeys();
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw noKeys();
  }

  @Override
  public long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    throw noKeys();
  }

  @Override
  public long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    throw noKeys();
  }

  @Override
  public ResultSet getGeneratedKeys() throws SQLException {
    throw noKeys();
  }
}
