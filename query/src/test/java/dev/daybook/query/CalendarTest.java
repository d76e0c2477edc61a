package dev.daybook.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.query.oracle.Answer;
import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calendar as a part of the store. */
class CalendarTest {
  private static final String RETAIL =
      "CREATE OR REPLACE CALENDAR (start_month 2, weeks '4-5-4', week_start 'sunday', named_for 'start', holidays 'closed')";
  private static final String FISCAL_YEAR = "SELECT fiscal_year(DATE '2024-05-01')";
  private static final String GOOD_FRIDAY = "SELECT is_workday(DATE '2024-03-29')";

  @TempDir Path directory;
  private Store store;

  @BeforeEach
  void open() {
    store = Store.open(directory.resolve("store"));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void itIsCreatedShownReplacedAndDropped() {
    assertThat(rows("SHOW CALENDAR")).isEmpty();
    assertThat(Sql.run(store, FISCAL_YEAR).warnings())
        .singleElement()
        .asString()
        .contains("no calendar");
    run("CREATE CALENDAR", "CREATE CALENDAR IF NOT EXISTS (start_month 9)");
    assertThat(rows("SHOW CALENDAR"))
        .containsExactly("1 | NULL | monday | end | saturday, sunday | NULL");
    assertThat(rows(FISCAL_YEAR)).containsExactly("2024");
    refused("CREATE CALENDAR (start_month 4)", "Use CREATE OR REPLACE CALENDAR");
    run("CREATE OR REPLACE CALENDAR (START_MONTH 'April', weeks '4-4-5', weekend 'Sat and Fri')");
    assertThat(rows("SHOW CALENDAR"))
        .containsExactly("4 | 4-4-5 | monday | end | friday, saturday | NULL");
    assertThat(rows(FISCAL_YEAR)).containsExactly("2025");
    assertThat(rows("SELECT fiscal_year(DATE '2024-05-01', 7), fiscal_month(DATE '2024-05-01', 7)"))
        .containsExactly("2024 | 11");
    run("DROP CALENDAR", "DROP CALENDAR IF EXISTS");
    assertThat(rows(FISCAL_YEAR)).containsExactly("2024");
    refused("DROP CALENDAR", "has no calendar");
  }

  @Test
  void aWrongPartIsNamed() {
    run("CREATE TABLE names (name text)");
    refused("CREATE CALENDAR (start_month 13)", "from 1 to 12");
    refused("CREATE CALENDAR (weeks '4-4-4')", "'4-4-5', '4-5-4' or '5-4-4'");
    refused("CREATE CALENDAR (week_start 's')", "a day such as");
    refused("CREATE CALENDAR (named_for 'middle')", "'start' or 'end'");
    refused("CREATE CALENDAR (weekend 'mon tue wed thu fri sat sun')", "must leave a working day");
    refused("CREATE CALENDAR (first_month 4)", "Its parts are start_month");
    refused("CREATE CALENDAR (start_month 4, start_month 5)", "twice");
    refused("CREATE CALENDAR (holidays 'name')", "names");
    refused("CREATE CALENDAR (holidays 'names')", "need a column of dates");
    assertThat(rows("SHOW CALENDAR")).isEmpty();
  }

  @Test
  void workdaysAgreeWithCountingThem() {
    closeAtEaster();
    run(
        "INSERT INTO closed VALUES ('2024-03-29'), ('2024-03-30'), (NULL)",
        "CREATE VIEW days AS SELECT DATE '2024-03-01' + n AS d FROM range(60) AS r(n)");
    for (String weekend : List.of("saturday, sunday", "friday", "none")) {
      run("CREATE OR REPLACE CALENDAR (holidays 'closed', weekend '" + weekend + "')");
      assertThat(rows("SELECT d FROM days WHERE is_workday(d)"))
          .isEqualTo(
              rows(
                  "SELECT d FROM days WHERE NOT contains('"
                      + weekend
                      + "', lower(dayname(d))) AND d NOT IN ('2024-03-29', '2024-03-30', '2024-04-01')"));
      assertThat(
              rows(
                  """
          SELECT count(*), count_if(workdays(a.d, b.d) = n AND workdays(b.d, a.d) = -n),
            bool_and(add_workdays(b.d, -n) = a.d) FILTER (WHERE is_workday(a.d)),
            bool_and(add_workdays(a.d - 1, n) = b.d - 1) FILTER (WHERE is_workday(b.d - 1))
          FROM days a JOIN days b ON a.d < b.d
          JOIN (SELECT x.d AS first, y.d AS next, count_if(is_workday(z.d))::int AS n
            FROM days x, days y, days z WHERE z.d >= x.d AND z.d < y.d GROUP BY ALL) ON first = a.d AND next = b.d
          """))
          .containsExactly("1770 | 1770 | true | true");
    }
    refused("SELECT add_workdays(DATE '9999-12-30', 5)", "out of range");
  }

  @Test
  void theHolidaysAreThoseThatTheTableNowHolds() {
    closeAtEaster();
    assertThat(rows(GOOD_FRIDAY)).containsExactly("false");
    run("DELETE FROM closed");
    assertThat(rows(GOOD_FRIDAY)).containsExactly("true");
    store.undo("closed");
    run("ALTER TABLE closed RENAME TO holidays");
    assertThat(rows(GOOD_FRIDAY)).containsExactly("false");
    refused("DROP TABLE holidays", "replace or drop the calendar first");
    assertThatThrownBy(() -> store.dropTable("holidays")).hasMessageContaining("the calendar");
    assertThatThrownBy(() -> store.undo("holidays")).hasMessageContaining("the calendar");
    assertThat(rows(GOOD_FRIDAY)).containsExactly("false");
    run("DROP CALENDAR", "DROP TABLE holidays");
  }

  @Test
  void changesAndSubqueriesSeeTheHolidays() {
    closeAtEaster();
    run(
        "CREATE TABLE tasks (day date, due date)",
        "INSERT INTO tasks VALUES ('2024-03-28', add_workdays(DATE '2024-03-28', 1)), ('2024-04-01', NULL), ('2024-03-27', NULL)",
        "DELETE FROM tasks WHERE NOT is_workday(day)",
        "UPDATE tasks SET due = add_workdays(day, 3) WHERE due IS NULL");
    assertThat(
            rows(
                "SELECT due, (SELECT max(workdays(day, due)) FROM tasks) FROM tasks t WHERE EXISTS (SELECT 1 FROM closed c WHERE add_workdays(c.day, -1) >= t.day) ORDER BY day"))
        .containsExactly("2024-04-03 | 3", "2024-04-02 | 3");
  }

  @Test
  void itOutlastsClosingUndoPurgeAndBackup() {
    closeAtEaster();
    List<String> calendar = rows("SHOW CALENDAR");
    run("INSERT INTO closed VALUES ('2024-12-25')");
    store.undo("closed");
    store.purge();
    store.backup(directory.resolve("backup"));
    for (String name : List.of("store", "backup")) {
      store.close();
      store = Store.open(directory.resolve(name));
      assertThat(rows("SHOW CALENDAR")).hasSize(1).isEqualTo(calendar);
      assertThat(rows(GOOD_FRIDAY)).containsExactly("false");
    }
  }

  @Test
  void aViewOfASnapshotKeepsTheCalendarOfThatTime() {
    closeAtEaster();
    run(
        "CREATE VIEW report AS SELECT day, fiscal_year(day) AS fy, is_workday(day) AS open, day DURING 'FY2024' AS current FROM closed");
    store.snapshot("close");
    run("CREATE OR REPLACE CALENDAR (start_month 4)");
    assertThat(
            rows(
                "SELECT fy, fiscal_year(day), open, is_workday(day), current, day DURING 'FY2024' FROM report AS OF 'close' WHERE day = '2024-04-01'"))
        .containsExactly("2024 | 2025 | false | true | true | false");
  }

  @Test
  void aPlanOutlivesNeitherTodayNorAnotherWritersCalendar() {
    String sql = "SELECT DATE '2024-02-15' DURING 'ytd'";
    assertThat(rows(sql, LocalDate.of(2024, 2, 14))).containsExactly("false");
    assertThat(rows(sql, LocalDate.of(2024, 2, 15))).containsExactly("true");
    assertThat(rows(FISCAL_YEAR)).containsExactly("2024");
    try (Store other = Store.open(directory.resolve("store"))) {
      Sql.run(other, "CREATE CALENDAR (start_month 4)");
    }
    assertThat(rows(FISCAL_YEAR)).containsExactly("2025");
  }

  @Test
  void itsFunctionsSkipRowsAndUseTotals() {
    store.close();
    store = Orders.open(directory.resolve("orders"), StoreOptions.defaults());
    closeAtEaster();
    run("INSERT INTO closed VALUES ('2023-12-25')");
    for (String filter :
        List.of(
            "fiscal_week(day) = 1; 71,600",
            "NOT is_workday(day); 51,900",
            "day DURING 'FY2022-M02'; 69,500",
            "day DURING 'last 30 days 1 year ago'; 70,000",
            "workdays(day, DATE '2024-01-01') < 5; 72,100",
            "add_workdays(day, 1) = '2023-12-26'; 72,600")) {
      String[] parts = filter.split("; ", -1);
      assertThat(rows("EXPLAIN SELECT id FROM orders WHERE " + parts[0]).toString())
          .contains(": " + parts[1] + " skipped by date");
    }
    // A day has totals of its own once it has 128 rows.
    run("INSERT INTO orders SELECT * FROM orders");
    store.compact();
    String byDay =
        "SELECT fiscal_year(day), fiscal_quarter(day), fiscal_month(day), fiscal_week(day), is_workday(day), sum(total) FROM orders GROUP BY ALL ORDER BY ALL";
    assertThat(rows("EXPLAIN " + byDay).toString()).contains("146,000 from totals, 0 scanned");

    // Totals by month and key serve fiscal months only where those are the calendar's.
    String byKey =
        "SELECT fiscal_year(day), fiscal_month(day), \"Ship Via\", sum(total) FROM orders GROUP BY ALL ORDER BY ALL";
    for (String sql : List.of(byDay, byKey)) {
      assertThat(rows(sql))
          .isEqualTo(Answer.of(Sql.run(store, Scanning.options(false), sql)).lines());
    }
    run("CREATE OR REPLACE CALENDAR (start_month 4)");
    assertThat(rows("EXPLAIN " + byKey).toString()).contains("146,000 from totals, 0 scanned");
  }

  @Test
  void fiscalPeriodsAreFilled() {
    closeAtEaster();
    assertThat(
            rows(
                "SELECT fiscal_year(day), fiscal_quarter(day), count(*) FROM closed GROUP BY ALL ORDER BY 1, 2 WITH FILL FROM 'FY2023-Q4' TO 'FY2024-Q2'"))
        .containsExactly("2023 | 4 | 0", "2024 | 1 | 2", "2024 | 2 | 0");
    assertThat(
            rows(
                "SELECT fiscal_year(day), count(*) FROM closed GROUP BY ALL ORDER BY 1 WITH FILL FROM 2023 TO 2025"))
        .containsExactly("2023 | 0", "2024 | 2", "2025 | 0");
  }

  private void closeAtEaster() {
    run(
        "CREATE TABLE closed (day date)",
        "INSERT INTO closed VALUES ('2024-03-29'), ('2024-04-01')",
        RETAIL);
  }

  private void run(String... statements) {
    for (String sql : statements) {
      Sql.run(store, sql).close();
    }
  }

  private void refused(String sql, String reason) {
    assertThatThrownBy(() -> rows(sql)).hasMessageContaining(reason);
  }

  private List<String> rows(String sql) {
    return rows(sql, LocalDate.of(2024, 2, 29));
  }

  private List<String> rows(String sql, LocalDate today) {
    return Answer.of(Sql.run(store, QueryOptions.defaults().withToday(today), sql)).lines();
  }
}
