package dev.daybook.cli.internal.chart;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Places times along an axis on which every whole number is a round time to label. The chart
 * library's own date axis puts its ticks in the middle of months.
 */
final class TimeAxis {
  private static final int MOST_TICKS = 10;
  private static final int SECONDS_PER_DAY = 86_400;

  /** What an axis counts, from fine to coarse. */
  enum Unit {
    SECONDS,
    DAYS,
    MONTHS,
    QUARTERS,
    YEARS;

    /** Returns the longest unit that all the times start. */
    static Unit of(Collection<LocalDateTime> times) {
      return Stream.of(values())
          .filter(unit -> times.stream().allMatch(time -> unit.time(unit.step(time)).equals(time)))
          .reduce(SECONDS, (finer, coarser) -> coarser);
    }

    /** Returns how many units may lie between two ticks. */
    private IntStream strides() {
      return switch (this) {
        case SECONDS -> IntStream.of(1, 5, 15, 60, 300, 900, 3600, 10_800, 21_600, 43_200);
        case DAYS -> IntStream.of(1, 2, 7, 14);
        case MONTHS -> IntStream.of(1, 2, 3, 6);
        case QUARTERS -> IntStream.of(1, 2);
        case YEARS -> IntStream.of(1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000);
      };
    }

    long step(LocalDateTime time) {
      return switch (this) {
        case SECONDS -> time.toEpochSecond(ZoneOffset.UTC);
        case DAYS -> time.toLocalDate().toEpochDay();
        default -> (time.getYear() * 12L + time.getMonthValue() - 1) / months();
      };
    }

    LocalDateTime time(long step) {
      return switch (this) {
        case SECONDS -> LocalDateTime.ofEpochSecond(step, 0, ZoneOffset.UTC);
        case DAYS -> LocalDate.ofEpochDay(step).atStartOfDay();
        default -> LocalDateTime.of(0, 1, 1, 0, 0).plusMonths(step * months());
      };
    }

    private int months() {
      return this == YEARS ? 12 : this == QUARTERS ? 3 : 1;
    }
  }

  private final Unit unit;
  private final int stride;
  private final long firstTick;

  private TimeAxis(Unit unit, int stride, LocalDateTime first) {
    this.unit = unit;
    this.stride = stride;
    this.firstTick = Math.floorDiv(unit.step(first), stride) * stride;
  }

  /** Returns the finest axis with few enough ticks, none of them inside one of the periods. */
  static TimeAxis of(Collection<LocalDateTime> times) {
    LocalDateTime first = Collections.min(times);
    LocalDateTime last = Collections.max(times);
    return EnumSet.range(Unit.of(times), Unit.YEARS).stream()
        .flatMap(unit -> unit.strides().mapToObj(stride -> new TimeAxis(unit, stride, first)))
        .filter(axis -> axis.place(last) < MOST_TICKS)
        .findFirst()
        .orElseThrow();
  }

  double place(LocalDateTime time) {
    long step = unit.step(time);
    LocalDateTime start = unit.time(step);
    double fraction =
        (double) Duration.between(start, time).toMillis()
            / Duration.between(start, unit.time(step + 1)).toMillis();
    return (step - firstTick + fraction) / stride;
  }

  /** Returns the label of the tick at or before a place. */
  String label(double place) {
    long step = firstTick + (long) Math.floor(place + 1e-9) * stride;
    LocalDateTime time = unit.time(step);
    return switch (unit) {
      case SECONDS ->
          step % SECONDS_PER_DAY == 0
              ? time.toLocalDate().toString()
              : time.toLocalDate().toString().substring("0000-".length())
                  + " "
                  + time.toLocalTime();
      case DAYS -> time.toLocalDate().toString();
      case MONTHS -> YearMonth.from(time).toString();
      case QUARTERS -> time.getYear() + "-Q" + time.get(IsoFields.QUARTER_OF_YEAR);
      case YEARS -> Integer.toString(time.getYear());
    };
  }
}
