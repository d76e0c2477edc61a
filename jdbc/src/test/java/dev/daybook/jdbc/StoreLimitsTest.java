package dev.daybook.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.daybook.DaybookException;
import dev.daybook.jdbc.internal.session.ConnectionUrl;
import dev.daybook.jdbc.internal.session.LockedSession;
import dev.daybook.jdbc.internal.session.Watchdog;
import dev.daybook.storage.Appender;
import dev.daybook.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits of the pages on changes and the format, each at its edge and just past it. */
class StoreLimitsTest extends Connected {
  @Test
  void aDecimalHasEighteenDigits() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE edge (n DECIMAL(18,2))");
      assertThat((Throwable) statement.getWarnings()).isNull();
      statement.execute("CREATE TABLE past (n DECIMAL(19,2))");
      assertThat(statement.getWarnings().getMessage()).contains("18");
    }
    update("INSERT INTO past VALUES (9999999999999999.99), (-9999999999999999.99)");
    assertRefused(
        "22000", "decimal(18,2)", () -> update("INSERT INTO past VALUES (10000000000000000.00)"));
    assertThat(rows("SELECT n FROM past"))
        .containsExactly("9999999999999999.99", "-9999999999999999.99");
  }

  @Test
  void anIntegerOfAnyTypeHasSixtyFourBits() throws SQLException {
    update("CREATE TABLE t (n SMALLINT)");
    update("INSERT INTO t VALUES (?), (?)", Long.MIN_VALUE, Long.MAX_VALUE);
    assertState("22000", () -> update("INSERT INTO t VALUES (9223372036854775808)"));
    assertState("22000", () -> update("UPDATE t SET n = n - 1"));
    assertThat(rows("SELECT n FROM t")).containsExactly("" + Long.MIN_VALUE, "" + Long.MAX_VALUE);
  }

  @Test
  void aDateLiesInTheYearsOneTo9999() throws SQLException {
    update("CREATE TABLE t (day DATE)");
    update("INSERT INTO t VALUES ('0001-01-01'), ('9999-12-31')");
    assertRefused("22000", "9999", () -> update("UPDATE t SET day = day + 1"));
    assertRefused(
        "22000",
        "does not fit the date",
        () -> update("INSERT INTO t VALUES (?)", LocalDate.of(0, 12, 31)));
    assertThat(rows("SELECT day FROM t")).containsExactly("0001-01-01", "9999-12-31");
  }

  @Test
  void undoBringsBackTheTenTablesThatWereDroppedLast() throws SQLException {
    for (int table = 0; table <= 10; table++) {
      update("CREATE TABLE t" + table + " AS SELECT " + table + " AS n");
      update("DROP TABLE t" + table);
    }
    Store store = connection.unwrap(Store.class);
    assertThatThrownBy(() -> store.undo("t0")).isInstanceOf(DaybookException.class);
    store.undo("t1");
    assertThat(rows("SELECT n FROM t1")).containsExactly("1");
  }

  @Test
  void theLogTakesADeleteOf4096Rows() throws IOException, SQLException {
    createNumbers(10_000);
    List<Path> log = logs();
    assertThat(update("DELETE FROM numbers WHERE n < 4096")).isEqualTo(4096);
    assertThat(logs()).isEqualTo(log);
    assertThat(update("DELETE FROM numbers WHERE n < 4096 + 4097")).isEqualTo(4097);
    assertThat(logs()).isNotEqualTo(log);
    assertThat(rows("SELECT min(n), count(*) FROM numbers")).containsExactly("8193|1807");
  }

  /** Other options give another open store, which waits for the lock as another process would. */
  @Test
  void aTimeoutEndsTheWaitForAnotherStoresLock() throws SQLException {
    update("CREATE TABLE t (n INT)");
    connection.setAutoCommit(false);
    update("INSERT INTO t VALUES (1)");
    try (Connection patient = DriverManager.getConnection(url() + "?lockWait=600");
        Statement statement = patient.createStatement()) {
      statement.setQueryTimeout(1);
      assertRefused("57014", "timeout", () -> statement.execute("INSERT INTO t VALUES (2)"));
      connection.commit();
      statement.setQueryTimeout(0);
      assertThat(statement.executeUpdate("INSERT INTO t VALUES (2)")).isEqualTo(1);
    }
  }

  /** Random numbers take eight bytes each, so two loads are just under or just over 64 MB. */
  @Tag("long")
  @ParameterizedTest
  @CsvSource({"4180000, true", "4200000, false"})
  void undoHolds64MegabytesOfEarlierCommits(int rows, boolean reachesTheFirst) throws SQLException {
    Store store = withRandomNumbers(rows);
    update("CREATE OR REPLACE TABLE t AS SELECT n FROM t");
    update("CREATE OR REPLACE TABLE t AS SELECT 1 AS n");
    store.undo("t");
    assertThat(undoes(store)).isEqualTo(reachesTheFirst);
    assertThat(rows("SELECT count(*) FROM t")).containsExactly("" + rows);
  }

  @ParameterizedTest
  @CsvSource({"130000, true", "132000, false"})
  void undoHoldsOneMegabyteAfterACompaction(int rows, boolean isKept) throws SQLException {
    Store store = withRandomNumbers(rows);
    update("CREATE OR REPLACE TABLE t AS SELECT 1 AS n");
    store.compact();
    assertThat(undoes(store)).isEqualTo(isKept);
    assertThat(rows("SELECT count(*) FROM t")).containsExactly(isKept ? "" + rows : "1");
  }

  private Store withRandomNumbers(int rows) throws SQLException {
    update("CREATE TABLE t (n BIGINT)");
    Store store = connection.unwrap(Store.class);
    try (Appender appender = store.appender("t")) {
      new SplittableRandom(1).longs(rows).forEach(n -> appender.add(n).endRow());
      appender.commit();
    }
    return store;
  }

  private static boolean undoes(Store store) {
    return catchThrowableOfType(DaybookException.class, () -> store.undo("t")) == null;
  }

  /**
   * The time is up before parsing starts. A parser that went on would find the fault at the end.
   */
  @Test
  void aTimeoutEndsParsing() throws Exception {
    LockedSession session = new LockedSession(ConnectionUrl.of(url(), null));
    try {
      String broken = "SELECT 1 IN (" + "1, ".repeat(5_000);
      Watchdog watchdog = new Watchdog(1);
      Thread.sleep(1_010);
      assertRefused("57014", "timeout", () -> session.parse(broken, watchdog));
      assertRefused("42000", "end", () -> session.parse(broken, new Watchdog(0)));
    } finally {
      session.startClosing();
      session.finishClosing();
    }
  }

  private List<Path> logs() throws IOException {
    try (Stream<Path> files = Files.list(directory.resolve("store"))) {
      return files.filter(file -> file.toString().endsWith(".log")).toList();
    }
  }
}
