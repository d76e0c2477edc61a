package dev.daybook.bench.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One generated order. */
public record Order(
    String customer,
    LocalDate date,
    String product,
    long quantity,
    String unit,
    BigDecimal price,
    BigDecimal amount,
    long employee,
    String employeeName,
    String shipVia) {
  public static final String HEADER =
      "CustomerID\tOrderDate\tProductID\tQuantity\tUnit\tPrice\tAmount\tEmployeeID\tEmployeeName\tShipVia\n";

  public static final String CREATE_TABLE =
      """
      CREATE TABLE Orders (CustomerID VARCHAR, OrderDate DATE, ProductID VARCHAR, Quantity BIGINT,
        Unit VARCHAR, Price DECIMAL(18,2), Amount DECIMAL(18,2), EmployeeID BIGINT,
        EmployeeName VARCHAR, ShipVia VARCHAR)""";

  private static final DateTimeFormatter GERMAN_DATE = DateTimeFormatter.ofPattern("dd.MM.uuuu");
  private static final Pattern THOUSANDS = Pattern.compile("(?<=\\d)(?=\\d{3},)");

  public String line() {
    return line(date.toString(), BigDecimal::toString);
  }

  String germanLine() {
    return line(
        GERMAN_DATE.format(date),
        money -> THOUSANDS.matcher(money.toString().replace('.', ',')).replaceFirst(".") + " €");
  }

  private String line(String day, Function<BigDecimal, String> money) {
    return String.join(
            "\t",
            customer,
            day,
            product,
            Long.toString(quantity),
            unit,
            money.apply(price),
            money.apply(amount),
            Long.toString(employee),
            employeeName,
            shipVia)
        + "\n";
  }
}
