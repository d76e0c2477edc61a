package dev.daybook.cli.internal.chart;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The labels of a result that together name a time: a date, or a year and its parts. */
final class TimeColumns {
  private static final Pattern PERIOD_TEXT =
      Pattern.compile("(\\d{4})-(?:Q([1-4])|(0[1-9]|1[0-2]))");

  private final List<Integer> columns;
  private final Map<Period, Integer> parts;

  private TimeColumns(List<Integer> columns, Map<Period, Integer> parts) {
    this.columns = columns;
    this.parts = parts;
  }

  static Optional<TimeColumns> find(ChartData data) {
    Map<Period, Integer> parts = new EnumMap<>(Period.class);
    Integer whole = null;
    for (int column : data.labels()) {
      List<Object> values = data.values(column);
      if (whole == null
          && !values.isEmpty()
          && values.stream().allMatch(value -> start(value) != null)) {
        whole = column;
      }
      data.period(column).ifPresent(period -> parts.putIfAbsent(period, column));
    }
    List<Integer> columns = new ArrayList<>(parts.values());
    if (whole != null) {
      columns.add(0, whole);
      return Optional.of(new TimeColumns(columns, Map.of()));
    }
    boolean placesDay = !parts.containsKey(Period.DAY) || parts.containsKey(Period.MONTH);
    return parts.containsKey(Period.YEAR) && placesDay
        ? Optional.of(new TimeColumns(columns, parts))
        : Optional.empty();
  }

  List<Integer> columns() {
    return columns;
  }

  /** Returns when a row's period starts, or null for a row with no time, such as a subtotal. */
  @Nullable LocalDateTime of(List<@Nullable Object> row) {
    if (columns.stream().anyMatch(column -> row.get(column) == null)) {
      return null;
    }
    if (parts.isEmpty()) {
      return start(row.get(columns.get(0)));
    }
    int year = part(row, Period.YEAR);
    if (parts.containsKey(Period.WEEK) && !parts.containsKey(Period.DAY)) {
      LocalDate firstMonday = LocalDate.of(year, 1, 4).with(DayOfWeek.MONDAY);
      return firstMonday.plusWeeks(part(row, Period.WEEK) - 1).atStartOfDay();
    }
    int month =
        parts.containsKey(Period.MONTH)
            ? part(row, Period.MONTH)
            : part(row, Period.QUARTER) * 3 - 2;
    return LocalDate.of(year, month, 1).plusDays(part(row, Period.DAY) - 1).atStartOfDay();
  }

  private int part(List<@Nullable Object> row, Period period) {
    Integer column = parts.get(period);
    return column != null && row.get(column) instanceof Long number ? number.intValue() : 1;
  }

  private static @Nullable LocalDateTime start(@Nullable Object value) {
    if (value instanceof LocalDateTime time) {
      return time;
    }
    if (value instanceof LocalDate date) {
      return date.atStartOfDay();
    }
    Matcher text = PERIOD_TEXT.matcher(value instanceof String period ? period : "");
    if (!text.matches()) {
      return null;
    }
    int month =
        text.group(2) != null
            ? Integer.parseInt(text.group(2)) * 3 - 2
            : Integer.parseInt(text.group(3));
    return LocalDate.of(Integer.parseInt(text.group(1)), month, 1).atStartOfDay();
  }
}
