package dev.daybook.bench.micro;

import dev.daybook.PackedDate;
import dev.daybook.bench.data.Order;
import dev.daybook.bench.data.Orders;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** A filter on dates and a grouping by month, with dates in three forms. Times are per row. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(DateBenchmark.ROWS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class DateBenchmark {
  static final int ROWS = 1 << 20;
  private static final int FIRST_YEAR = 2014;
  private static final int MONTHS = 120;

  private final LocalDate[] dates =
      Stream.generate(new Orders()::next).limit(ROWS).map(Order::date).toArray(LocalDate[]::new);
  private final int[] packed = Stream.of(dates).mapToInt(PackedDate::of).toArray();
  private final int[] epochDays =
      Stream.of(dates).mapToInt(date -> (int) date.toEpochDay()).toArray();

  /** The month of each day, as DuckDB looks it up. */
  private final int[] monthOfDay = Orders.DAYS.stream().mapToInt(DateBenchmark::monthOf).toArray();

  @Benchmark
  public int[] byMonthPacked() {
    int[] counts = new int[MONTHS];
    int first = PackedDate.of(FIRST_YEAR, 1, 1) >> 5;
    for (int date : packed) {
      counts[(date >> 5) - first]++;
    }
    return counts;
  }

  @Benchmark
  public int[] byMonthEpochDays() {
    int[] counts = new int[MONTHS];
    for (int day : epochDays) {
      counts[monthOf(LocalDate.ofEpochDay(day))]++;
    }
    return counts;
  }

  @Benchmark
  public int[] byMonthEpochDaysLookedUp() {
    int[] counts = new int[MONTHS];
    int first = (int) Orders.DAYS.get(0).toEpochDay();
    for (int day : epochDays) {
      counts[monthOfDay[day - first]]++;
    }
    return counts;
  }

  @Benchmark
  public int[] byMonthLocalDate() {
    int[] counts = new int[MONTHS];
    for (LocalDate date : dates) {
      counts[monthOf(date)]++;
    }
    return counts;
  }

  @Benchmark
  public int sincePacked() {
    return countAbove(packed, PackedDate.of(2021, 12, 31));
  }

  @Benchmark
  public int sinceEpochDays() {
    return countAbove(epochDays, (int) LocalDate.of(2021, 12, 31).toEpochDay());
  }

  @Benchmark
  public int sinceLocalDate() {
    LocalDate bound = LocalDate.of(2021, 12, 31);
    int count = 0;
    for (LocalDate date : dates) {
      count += date.isAfter(bound) ? 1 : 0;
    }
    return count;
  }

  private static int countAbove(int[] days, int bound) {
    int count = 0;
    for (int day : days) {
      count += (bound - day) >>> 31;
    }
    return count;
  }

  private static int monthOf(LocalDate date) {
    return (date.getYear() - FIRST_YEAR) * 12 + date.getMonthValue() - 1;
  }
}
