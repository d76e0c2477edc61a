package dev.daybook.query;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.query.oracle.TestTable;
import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Two years of orders, a hundred a day, for tests that need several blocks. */
final class Orders {
  static final LocalDate FIRST_DAY = LocalDate.of(2022, 1, 1);
  static final int ROWS = 73_000;

  private Orders() {}

  static Store open(Path directory, StoreOptions options) {
    List<List<Object>> rows = new ArrayList<>();
    for (long id = 0; id < ROWS; id++) {
      LocalDate day = FIRST_DAY.plusDays(id / 100);
      rows.add(
          Arrays.asList(
              id,
              day,
              day.plusDays(3).atTime(9, 30),
              id % 2 == 0 ? "Air" : "Sea",
              id % 100 == 99 ? null : BigDecimal.valueOf(id % 100, 2)));
    }
    Store store = Store.open(directory, options);
    new TestTable(
            "orders",
            List.of(
                new Column("id", DataType.INT),
                new Column("day", DataType.DATE),
                new Column("shipped", DataType.TIMESTAMP),
                new Column("Ship Via", DataType.STRING),
                new Column("total", DataType.decimal(9, 2))),
            1,
            List.of(rows))
        .writeTo(store);
    return store;
  }
}
