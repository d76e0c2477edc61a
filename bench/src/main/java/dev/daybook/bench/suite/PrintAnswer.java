package dev.daybook.bench.suite;

import dev.daybook.bench.measure.Fetcher;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** The least that a program does to answer a query. It takes a JDBC URL and SQL. */
public final class PrintAnswer {
  private PrintAnswer() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection(arguments[0])) {
      System.out.println(new Fetcher().rows(connection, arguments[1]));
    }
  }
}
