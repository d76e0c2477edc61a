package dev.daybook.jdbc;

import dev.daybook.jdbc.internal.common.DriverVersion;
import dev.daybook.jdbc.internal.common.SqlErrors;
import dev.daybook.jdbc.internal.connection.DaybookConnection;
import dev.daybook.jdbc.internal.session.ConnectionUrl;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:daybook:DIR}, which {@link DriverManager} finds by itself.
 *
 * <p>The properties {@code threads}, {@code memory}, {@code lockWait}, {@code storedTotals}, {@code
 * fileAccess}, {@code keepOpen} and {@code today} may also follow the directory, as in {@code
 * jdbc:daybook:sales?threads=2&memory=512m}.
 */
public final class DaybookDriver implements Driver {
  static {
    try {
      DriverManager.registerDriver(new DaybookDriver());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Creates a driver. It holds no state. */
  public DaybookDriver() {}

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties properties)
      throws SQLException {
    return acceptsURL(url) ? new DaybookConnection(ConnectionUrl.of(url, properties)) : null;
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    if (url == null) {
      throw SqlErrors.cannotConnect("The URL is null");
    }
    return ConnectionUrl.isOurs(url);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    return ConnectionUrl.describe(url, properties);
  }

  @Override
  public int getMajorVersion() {
    return DriverVersion.MAJOR;
  }

  @Override
  public int getMinorVersion() {
    return DriverVersion.MINOR;
  }

  /** Returns false: Daybook lacks parts of entry-level SQL-92, such as UNIQUE. */
  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw SqlErrors.unsupported("Logging");
  }
}
