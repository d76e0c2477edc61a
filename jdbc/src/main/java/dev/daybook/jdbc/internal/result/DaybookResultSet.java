package dev.daybook.jdbc.internal.result;

import dev.daybook.Column;
import dev.daybook.storage.internal.batch.Batch;
import dev.daybook.storage.internal.value.Names;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps through the batches of a query. It holds one at a time. */
public final class DaybookResultSet extends Getters {
  private final @Nullable Statement statement;
  private final BatchSource source;
  private final long maxRows;
  private final Map<String, Integer> labels = new HashMap<>();

  /** The first batch, until the first call of {@link #next}. */
  private @Nullable Batch first;

  /** The last row of the current batch that may be read. */
  private int lastRow;

  private long rowsBeforeBatch;
  private boolean ended;
  private @Nullable SQLException failure;
  private volatile boolean closed;

  /** Fetches the first batch, where most of a query's work and errors lie. 0 rows is no limit. */
  public DaybookResultSet(
      @Nullable Statement statement, List<Column> columns, BatchSource source, long maxRows)
      throws SQLException {
    super(columns);
    this.statement = statement;
    this.source = source;
    this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    first = source.next();
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    if (row < lastRow) {
      row++;
      return true;
    }
    if (failure != null) {
      throw failure;
    }
    if (ended) {
      return false;
    }
    Batch next = batch == null ? first : fetch();
    first = null;
    batch = next;
    row = 0;
    ended = next == null;
    lastRow = next == null ? 0 : (int) Math.min(next.size(), maxRows - rowsBeforeBatch) - 1;
    return !ended;
  }

  private @Nullable Batch fetch() throws SQLException {
    rowsBeforeBatch += lastRow + 1;
    batch = null;
    if (rowsBeforeBatch == maxRows) {
      source.release();
      return null;
    }
    try {
      return source.next();
    } catch (SQLException e) {
      // A later call must not pass the missing rows off as the end.
      failure = e;
      throw e;
    }
  }

  @Override
  public int findColumn(String label) throws SQLException {
    Integer known = labels.get(label);
    if (known != null) {
      return known;
    }
    checkOpen();
    for (int index = 0; index < columns.size(); index++) {
      if (Names.match(columns.get(index).name(), label)) {
        labels.put(label, index + 1);
        return index + 1;
      }
    }
    throw new SQLSyntaxErrorException(
        "The result has no column \""
            + label
            + "\"."
            + Names.suggest(label, columns.stream().map(Column::name).toList()),
        "42703");
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new ResultColumns(columns);
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return statement;
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return batch == null ? 0 : (int) Math.min(rowsBeforeBatch + row + 1, Integer.MAX_VALUE);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return first != null;
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return ended && rowsBeforeBatch > 0;
  }

  @Override
  public boolean isClosed() {
    return closed || source.isOwnerClosed();
  }

  @Override
  public void close() throws SQLException {
    if (!closed) {
      closed = true;
      batch = null;
      first = null;
      lastRow = 0;
      labels.clear();
      source.release();
      source.closed();
    }
  }
}
