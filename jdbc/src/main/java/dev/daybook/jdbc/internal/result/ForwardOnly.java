package dev.daybook.jdbc.internal.result;

import dev.daybook.jdbc.internal.common.SqlErrors;
import java.sql.SQLException;
import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** What follows from reading rows once, in order. */
abstract class ForwardOnly extends NoOtherTypes {
  private int fetchSize;

  final void checkOpen() throws SQLException {
    if (isClosed()) {
      throw SqlErrors.badCall("The result set is closed");
    }
  }

  private static SQLException noScrolling() {
    return SqlErrors.unsupported("Moving through a result set other than by next()");
  }

  @Override
  public void beforeFirst() throws SQLException {
    throw noScrolling();
  }

  @Override
  public void afterLast() throws SQLException {
    throw noScrolling();
  }

  @Override
  public boolean first() throws SQLException {
    throw noScrolling();
  }

  @Override
  public boolean last() throws SQLException {
    throw noScrolling();
  }

  @Override
  public boolean absolute(int row) throws SQLException {
    throw noScrolling();
  }

  @Override
  public boolean relative(int rows) throws SQLException {
    throw noScrolling();
  }

  @Override
  public boolean previous() throws SQLException {
    throw noScrolling();
  }

  @Override
  public boolean isLast() throws SQLException {
    throw SqlErrors.unsupported("Looking ahead in a result set");
  }

  @Override
  public String getCursorName() throws SQLException {
    throw SqlErrors.unsupported("A named cursor");
  }

  @Override
  public void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    if (direction != FETCH_FORWARD) {
      throw noScrolling();
    }
  }

  @Override
  public int getFetchDirection() throws SQLException {
    return whileOpen(FETCH_FORWARD);
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    SqlErrors.checkNotNegative("The fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() throws SQLException {
    return whileOpen(fetchSize);
  }

  @Override
  public int getType() throws SQLException {
    return whileOpen(TYPE_FORWARD_ONLY);
  }

  @Override
  public int getConcurrency() throws SQLException {
    return whileOpen(CONCUR_READ_ONLY);
  }

  @Override
  public int getHoldability() throws SQLException {
    return whileOpen(HOLD_CURSORS_OVER_COMMIT);
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return null;
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
  }

  private int whileOpen(int answer) throws SQLException {
    checkOpen();
    return answer;
  }
}
