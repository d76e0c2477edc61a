package dev.daybook.bench.data;

import java.math.BigDecimal;
import java.time.LocalDate;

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

  public String line() {
    return String.join(
            "\t",
            customer,
            date.toString(),
            product,
            Long.toString(quantity),
            unit,
            price.toString(),
            amount.toString(),
            Long.toString(employee),
            employeeName,
            shipVia)
        + "\n";
  }
}
