package example;

import dev.daybook.loader.Loader;
import dev.daybook.query.Expr;
import dev.daybook.query.Query;
import dev.daybook.query.Row;
import dev.daybook.query.Sql;
import dev.daybook.storage.Appender;
import dev.daybook.storage.Store;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;

/** Loads a file, adds a row from code, and asks one question in Java and one in SQL. */
public final class SalesReport {
  record Quarter(int quarter, BigDecimal sales) {}

  public static void main(String[] arguments) {
    try (Store store = Store.open(Path.of("target", "shop"))) {
      Loader.into(store, "orders").replace().load(Path.of("orders.csv"));

      try (Appender orders = store.appender("orders")) {
        BigDecimal total = new BigDecimal("19.99");
        orders.addRow(1447, LocalDate.of(2024, 12, 31), "Birch Cafe", "York", total);
        orders.commit();
      }

      Expr day = Expr.column("day");
      Query.from("orders")
          .where(day.during("2024"))
          .select(day.quarter().as("quarter"), Expr.column("total").sum().as("sales"))
          .orderBy(day.quarter())
          .run(store)
          .toList(Quarter.class)
          .forEach(System.out::println);

      String sql =
          "SELECT customer, sum(total) AS sales FROM orders WHERE city = ? GROUP BY 1 ORDER BY 1";
      for (Row row : Sql.run(store, sql, "York")) {
        System.out.println(row);
      }
    }
  }
}
