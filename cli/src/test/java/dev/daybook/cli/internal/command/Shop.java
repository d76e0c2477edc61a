package dev.daybook.cli.internal.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A store with three orders, and the file that they came from. */
public record Shop(Path store, Path file) {
  public static final String ORDERS =
      """
      day,Ship City,note,total
      2024-04-02,Köln,=1+1,20.25
      2024-01-15,東京,first,10.50
      2024-02-01,Köln,,0.25
      """;

  public static Shop in(Path directory) throws IOException {
    Shop shop = new Shop(directory.resolve("shop"), directory.resolve("orders.csv"));
    Files.writeString(shop.file, ORDERS);
    Outcome.of("load", shop.store, "orders", shop.file).succeeded();
    return shop;
  }

  public String csv(String sql) {
    return Outcome.of("query", store, sql, "--format", "csv").succeeded().out();
  }
}
