package dev.daybook.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.storage.Store;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest extends Connected {
  /**
   * Among them are a day or an hour that some zone skipped or had twice, and one that Java's old
   * calendar lacks.
   */
  private static final List<String> TIMES =
      List.of(
          "0001-01-01T00:00",
          "1582-10-10T12:00",
          "1883-11-18T12:01",
          "1969-12-31T23:59:59.999999",
          "2011-12-30T08:00",
          "2018-11-04T00:30",
          "2024-03-10T02:30:00.25",
          "2024-11-03T01:30",
          "9999-12-31T23:59:59.999999");

  private final TimeZone ownZone = TimeZone.getDefault();

  @AfterEach
  void restoreZone() {
    TimeZone.setDefault(ownZone);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UTC",
        "America/New_York",
        "America/Sao_Paulo",
        "Pacific/Apia",
        "Pacific/Kiritimati"
      })
  void showTheSameClockInEveryZone(String zone) throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    for (String text : TIMES) {
      LocalDateTime time = LocalDateTime.parse(text);
      ResultSet result = row("SELECT ?, ?", time.toLocalDate(), time);
      assertThat(result.getObject(1, LocalDate.class)).isEqualTo(time.toLocalDate());
      assertThat(result.getObject(2, LocalDateTime.class)).isEqualTo(time);
      assertThat(result.getDate(1).toString()).isEqualTo(time.toLocalDate().toString());
      assertThat(result.getDate(2).toLocalDate()).isEqualTo(time.toLocalDate());
      assertThat(result.getTimestamp(2).toLocalDateTime()).isEqualTo(time);
      assertThat(rows("SELECT ?, ?", result.getObject(1), result.getObject(2)))
          .containsExactly(result.getString(1) + "|" + result.getString(2));
    }
  }

  @Test
  void areNeverSharedBetweenCalls() throws SQLException {
    ResultSet result = row("SELECT DATE '2024-05-06', DATE '2024-05-07'");
    result.getDate(1).setTime(0);
    assertThat(List.of(result.getDate(1), result.getDate(2), result.getDate(1)))
        .hasToString("[2024-05-06, 2024-05-07, 2024-05-06]");
  }

  @Test
  void useTheZoneOfACalendar() throws SQLException {
    Calendar tokyo =
        Calendar.getInstance(TimeZone.getTimeZone("Asia/Tokyo"), Locale.forLanguageTag("th-TH"));
    Instant midnight = Instant.parse("2024-05-05T15:00:00Z");
    try (PreparedStatement statement = connection.prepareStatement("SELECT ?, ?")) {
      statement.setDate(1, new Date(midnight.toEpochMilli()), tokyo);
      statement.setTimestamp(2, Timestamp.from(midnight.plusNanos(1000)), tokyo);
      ResultSet result = statement.executeQuery();
      assertThat(result.next()).isTrue();
      assertThat(result.getString(1)).isEqualTo("2024-05-06");
      assertThat(result.getString(2)).isEqualTo("2024-05-06 00:00:00.000001");
      assertThat(result.getTimestamp(1, tokyo).toInstant()).isEqualTo(midnight);
      assertThat(result.getDate(2, tokyo)).isEqualTo(new Date(midnight.toEpochMilli()));
    }
  }

  @Test
  void convertAnInstantToTheZoneOfTheTable() throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    connection
        .unwrap(Store.class)
        .createTable(
            "t", List.of(new Column("at", DataType.TIMESTAMP)), "at", ZoneId.of("Asia/Tokyo"));
    OffsetDateTime time = OffsetDateTime.parse("2024-05-05T17:00+02:00");
    update("INSERT INTO t VALUES (?)", time);
    assertThat(rows("SELECT \"at\" FROM t WHERE \"at\" = ?", time.toInstant()))
        .containsExactly("2024-05-06 00:00:00");
    assertState("22000", () -> update("INSERT INTO t VALUES (?)", Instant.MAX));
    assertState("22000", () -> rows("SELECT ?", LocalDate.MAX));
  }
}
