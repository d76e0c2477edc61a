package dev.daybook.cli.internal.demo;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;

/**
 * Writes ten years of made-up orders as CSV, in no order of date. Sales grow, and peak in autumn.
 */
public final class OrderFile {
  private static final String HEADER =
      "CustomerID,OrderDate,ProductID,Quantity,Unit,Price,Amount,EmployeeID,EmployeeName,ShipVia\n";
  private static final LocalDate FIRST_DAY = LocalDate.of(2014, 1, 1);
  private static final int YEARS = 10;
  private static final List<String> UNITS =
      List.of("box", "bottle", "kg", "piece", "pack", "crate");
  private static final List<String> SHIPPERS = List.of("Road", "Air", "Sea", "Rail", "Courier");
  private static final int[] MONTH_WEIGHTS = {8, 7, 9, 9, 10, 9, 9, 9, 12, 12, 15, 14};
  private static final int PRODUCTS = 5000;
  private static final int CUSTOMERS = 200_000;
  private static final int EMPLOYEES = 500;
  private static final int FLUSH_LENGTH = 1 << 16;

  private final SplittableRandom random = new SplittableRandom(1);
  private final int[] prices = random.ints(PRODUCTS, 50, 50_000).toArray();
  private final List<String> days = weightedDays();
  private final StringBuilder text = new StringBuilder(HEADER);

  private OrderFile() {}

  /** Writes the same rows each time, and reports now and then how many are written. */
  public static void write(Path file, long rows, LongConsumer written) throws IOException {
    OrderFile orders = new OrderFile();
    try (Writer out = Files.newBufferedWriter(file)) {
      for (long row = 1; row <= rows; row++) {
        orders.addOrder();
        if (orders.text.length() >= FLUSH_LENGTH || row == rows) {
          out.append(orders.text);
          orders.text.setLength(0);
          written.accept(row);
        }
      }
    }
  }

  /** Lists each day as often as it is likely. */
  private static List<String> weightedDays() {
    List<String> days = new ArrayList<>();
    for (LocalDate day : FIRST_DAY.datesUntil(FIRST_DAY.plusYears(YEARS)).toList()) {
      int growth = YEARS + day.getYear() - FIRST_DAY.getYear();
      int weight = MONTH_WEIGHTS[day.getMonthValue() - 1] * growth / 4;
      days.addAll(Collections.nCopies(weight, day.toString()));
    }
    return days;
  }

  private void addOrder() {
    int product = skewed(PRODUCTS);
    int quantity = 1 + random.nextInt(100);
    int employee = 1 + random.nextInt(EMPLOYEES);
    text.append('C').append(100_000 + random.nextInt(CUSTOMERS)).append(',');
    text.append(days.get(random.nextInt(days.size()))).append(',');
    text.append('P').append(10_000 + product).append(',').append(quantity).append(',');
    text.append(UNITS.get(product % UNITS.size())).append(',');
    addMoney(prices[product]);
    addMoney(prices[product] * quantity);
    text.append(employee).append(",Employee ").append(employee).append(',');
    text.append(SHIPPERS.get(skewed(SHIPPERS.size()))).append('\n');
  }

  private int skewed(int bound) {
    return (int) (random.nextDouble() * Math.sqrt(random.nextDouble()) * bound);
  }

  private void addMoney(int cents) {
    text.append(cents / 100).append('.').append(cents / 10 % 10).append(cents % 10).append(',');
  }
}
