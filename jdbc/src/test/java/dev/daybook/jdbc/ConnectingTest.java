package dev.daybook.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.jdbc.internal.session.ConnectionUrl;
import dev.daybook.jdbc.internal.session.StorePlace;
import dev.daybook.storage.Store;
import dev.daybook.storage.contract.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectingTest extends Connected {
  @Test
  void leavesOtherUrlsToOtherDrivers() throws SQLException {
    assertThat(new DaybookDriver().connect("jdbc:other:sales", null)).isNull();
    assertRefused(
        "08001", "must name a directory", () -> DriverManager.getConnection("jdbc:daybook:"));
    assertRefused(
        "08001",
        "must name a directory",
        () -> DriverManager.getConnection("jdbc:daybook::memory:"));
    assertRefused("08001", "no URL", () -> new DaybookDataSource().getConnection());
  }

  @Test
  void refusesADirectoryThatHoldsSomethingElse() throws IOException {
    Files.writeString(directory.resolve("notes.txt"), "mine");
    assertRefused(
        "08001",
        directory.toString(),
        () -> DriverManager.getConnection("jdbc:daybook:" + directory));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "threads=two|whole number",
        "threads=0|1 to 1024",
        "memory=lots|512m",
        "memory=5|at least 1 MB",
        "lockWait=-1|whole number",
        "storedTotals=1|true or false",
        "today=2023-02-29|a date such as",
        "thread=2|The properties are",
        "lock-wait=5|no property \"lock-wait\"",
        "read.only=true&threads=2|no property \"read.only\"",
        "readonly|The properties are",
        "threads|a value"
      })
  void refusesABadProperty(String property, String message) {
    assertRefused("08001", message, () -> DriverManager.getConnection(url() + "?" + property));
  }

  @Test
  void takesPropertiesFromTheUrlBeforeOthers() throws SQLException {
    Properties properties = new Properties();
    properties.putAll(Map.of("threads", 5, "memory", "1.5g", "user", "anyone"));
    try (Connection other = DriverManager.getConnection(url() + "?THREADS=3&", properties)) {
      Engine engine = other.unwrap(Store.class).unwrap(Engine.class);
      assertThat(engine.workers().threads()).isEqualTo(3);
      assertThat(engine.memoryBytes()).isEqualTo(3L << 29);
    }
    DriverPropertyInfo threads =
        new DaybookDriver().getPropertyInfo(url() + "?threads=3", properties)[0];
    assertThat(threads.name + "=" + threads.value).isEqualTo("threads=3");
    assertThat(new DaybookDriver().getPropertyInfo(null, properties)[0].value).isEqualTo("5");
  }

  @Test
  void scansWhenStoredTotalsAreOff() throws SQLException {
    update("CREATE TABLE t (d DATE, n INT)");
    createNumbers(10_000);
    update("INSERT INTO t SELECT DATE '2024-01-01', n FROM numbers");
    String explain = "EXPLAIN SELECT sum(n) FROM t";
    try (Connection other = DriverManager.getConnection(url() + "?threads=1&storedTotals=false");
        Statement statement = other.createStatement()) {
      assertThat(rows(statement.executeQuery(explain))).isNotEqualTo(rows(explain));
      assertThat(rows(statement.executeQuery("SELECT sum(n) FROM t"))).containsExactly("49995000");
    }
  }

  @Test
  void sharesAStoreUntilItsLastConnectionCloses() throws SQLException {
    Store store = connection.unwrap(Store.class);
    try (Connection other =
        new DaybookDataSource(url() + "/../store?storedTotals=false").getConnection("anyone", "")) {
      assertThat(other.unwrap(Store.class)).isSameAs(store);
      connection.close();
      connection.close();
      assertThat(store.tables()).isEmpty();
    }
    connection = open();
    assertThat(connection.unwrap(Store.class)).isNotSameAs(store);
  }

  @ParameterizedTest
  @ValueSource(strings = {"R&D", "a;b c", "100%25"})
  void takesADirectoryAsItIsWritten(String name) throws SQLException {
    try (Connection other = DriverManager.getConnection(url() + name + "?threads=1")) {
      assertThat(other.unwrap(Store.class).directory())
          .isEqualTo(directory.resolve("store" + name));
    }
  }

  @Test
  void takesATildeForTheHomeDirectory() throws SQLException {
    assertThat(ConnectionUrl.of("jdbc:daybook:~/sales", null).place())
        .isEqualTo(new StorePlace.Directory(Path.of(System.getProperty("user.home"), "sales")));
  }

  @Test
  void connectsAnewOnceTheSharedStoreHasBeenClosed() throws SQLException {
    createNumbers(2);
    assertThat(connection.isValid(1)).isTrue();
    connection.unwrap(Store.class).close();
    assertThat(connection.isValid(1)).isFalse();
    assertState("08003", () -> rows("SELECT n FROM numbers"));
    assertThat(committed("SELECT n FROM numbers")).hasSize(2);
  }

  @Test
  void waitsForAWriterNoLongerThanAsked() throws SQLException {
    connection.setAutoCommit(false);
    update("CREATE TABLE t (n INT)");
    try (Connection other = DriverManager.getConnection(url() + "?lockWait=0");
        Statement statement = other.createStatement()) {
      assertState("55P03", () -> statement.execute("CREATE TABLE u (n INT)"));
      connection.commit();
      assertThat(statement.executeUpdate("INSERT INTO t VALUES (1)")).isEqualTo(1);
    }
  }

  @Test
  void changesNothingWhileReadOnly() throws SQLException {
    createNumbers(2);
    connection.setReadOnly(true);
    assertState("25006", () -> update("DELETE FROM numbers"));
    assertState("25006", () -> update("DROP TABLE numbers"));
    assertThat(rows("SELECT count(*) FROM numbers")).containsExactly("2");
  }

  @Test
  void staysValidBesideADamagedTable() throws Exception {
    update("CREATE TABLE damaged AS SELECT * FROM range(5000) AS r(n)");
    try (Stream<Path> files = Files.walk(directory)) {
      Files.writeString(
          files.filter(file -> file.toString().endsWith(".column")).findAny().orElseThrow(),
          "no column at all");
    }
    createNumbers(2);
    assertThat(connection.isValid(1)).isTrue();
    assertState("XX001", () -> rows("SELECT sum(n) FROM damaged"));
    assertThat(rows("SELECT n FROM numbers")).hasSize(2);
  }

  @Test
  void givesTheNearestKindOfResultWithAWarning() throws SQLException {
    try (Statement statement =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE)) {
      assertThat(statement.executeQuery("SELECT 1").getType())
          .isEqualTo(ResultSet.TYPE_FORWARD_ONLY);
    }
    assertThat(connection.getWarnings().getMessage()).contains("forward only");
    assertThat(connection.getWarnings().getNextWarning().getMessage()).contains("read-only");
    assertState("HY024", () -> connection.createStatement(7, ResultSet.CONCUR_READ_ONLY));
    assertState("HY024", () -> connection.setHoldability(7));
  }

  @Test
  void takesBackTheSettingsThatAPoolRestores() throws SQLException {
    connection.setTypeMap(connection.getTypeMap());
    connection.setNetworkTimeout(Runnable::run, 500);
    assertThat(connection.getNetworkTimeout()).isEqualTo(500);
    assertState("HY024", () -> connection.setNetworkTimeout(null, 0));
  }

  @Test
  void warnsOfClientInformation() throws SQLException {
    connection.setClientInfo("ApplicationName", "shop");
    assertThat(connection.getWarnings().getMessage()).contains("ApplicationName");
    connection.clearWarnings();
    assertThat((Throwable) connection.getWarnings()).isNull();
  }

  @Test
  void closesItsStatementsAndResultsWithIt() throws SQLException {
    createNumbers(10);
    ResultSet result = row("SELECT n FROM numbers");
    Statement statement = result.getStatement();
    connection.abort(Runnable::run);
    assertThat(connection.isValid(0)).isFalse();
    assertThat(statement.isClosed()).isTrue();
    assertState("HY010", result::next);
    assertState("HY010", () -> result.getLong(1));
    assertState("08003", statement::getWarnings);
    assertState("08003", connection::createStatement);
    assertState("08003", () -> connection.setClientInfo(new Properties()));
    assertState("08003", () -> connection.setClientInfo("ApplicationName", "shop"));
  }
}
