package dev.daybook.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.storage.Appender;
import dev.daybook.storage.Store;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlTest {
  private record Balance(long entries, BigDecimal amount) {}

  private record Positive(int n) {
    Positive {
      if (n <= 0) {
        throw new IllegalArgumentException("not positive");
      }
    }
  }

  private Store store;

  @BeforeEach
  void open(@TempDir Path directory) {
    store = Store.open(directory);
    store.createTable(
        "t",
        List.of(
            new Column("sold", DataType.TIMESTAMP),
            new Column("note", DataType.STRING),
            new Column("amount", DataType.decimal(18, 2))),
        "sold",
        ZoneId.of("Asia/Tokyo"));
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void countsTheRowsOfAChangeAndGivesNone() {
    Result insert = Sql.run(store, "INSERT INTO t (amount) VALUES (?), (?), (?)", 1, 0.1f, null);

    assertThat(insert.changedRows()).hasValue(3);
    assertThat(insert.columns()).isEmpty();
    assertThat(insert.toList()).isEmpty();
    assertThat(Sql.run(store, "DELETE FROM t WHERE amount IS NULL").changedRows()).hasValue(1);
    assertThat(Sql.run(store, "SELECT 1").changedRows()).isEmpty();
    assertThat(balance()).isEqualTo(new Balance(2, new BigDecimal("1.10")));
  }

  @Test
  void takesAnInstantInTheZoneOfTheTable() {
    Instant time = Instant.parse("2024-12-31T15:00:00Z");
    Sql.run(store, "INSERT INTO t (sold) VALUES (?)", time);

    assertThat(Sql.run(store, "SELECT sold FROM t WHERE sold = ?", time).toList())
        .hasToString("[{sold=2025-01-01 00:00:00}]");
  }

  @Test
  void storesNoTextOfAValueThatSqlCannotHold() {
    String insert = "INSERT INTO t (note) VALUES (?)";

    assertThatThrownBy(() -> Sql.run(store, insert, List.of(1)))
        .hasMessageContaining("no SQL type");
    assertThatThrownBy(() -> Sql.run(store, insert, new BigDecimal("1e999999999")))
        .hasMessageContaining("does not fit");
    assertThat(balance().entries()).isZero();
  }

  @Test
  void givesASumPastSixtyFourBitsOnlyWhole() {
    try (Appender rows = store.appender("t")) {
      for (int row = 0; row < 10; row++) {
        rows.addRow(null, null, new BigDecimal("9999999999999999.99"));
      }
      rows.commit();
    }
    ColumnBatch batch =
        Query.from("t").select(Expr.column("amount").sum()).run(store).batches().iterator().next();

    assertThat(batch.row(0).get("sum")).isEqualTo(new BigDecimal("99999999999999999.90"));
    assertThat(batch.doubles(0)).containsExactly(1e17);
    assertThatThrownBy(() -> batch.longs(0)).hasMessageContaining("do not fit a long");
  }

  @Test
  void passesOnTheRefusalOfARecordAndClosesTheResult() {
    Result result = Sql.run(store, "SELECT 0 AS n");

    assertThatThrownBy(() -> result.toList(Positive.class)).hasMessage("not positive");
    assertThatThrownBy(result::toList).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void leavesAQueryAsItWasWhenAnotherIsBuiltOnIt() {
    Sql.run(store, "INSERT INTO t (amount) VALUES (1), (2), (3)");
    Expr amount = Expr.column("amount");
    Query all = Query.from("t").select(amount).orderBy(amount.descending());

    assertThat(all.where(amount.isBelow(3)).limit(1).run(store).toList(Positive.class))
        .containsExactly(new Positive(2));
    assertThat(all.where(amount.isIn(List.of())).run(store).toList()).isEmpty();
    assertThat(all.run(store).toList()).hasSize(3);
  }

  @Test
  void showsThreadsOnlyWholeStatements() throws Exception {
    Callable<Balance> transfer =
        () -> {
          Sql.run(store, "INSERT INTO t VALUES ('2024-01-01', 'in', 5), ('2023-01-01', 'out', -5)");
          return balance();
        };
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<Balance> seen : threads.invokeAll(Collections.nCopies(24, transfer))) {
        assertThat(seen.get().amount()).isZero();
      }
    } finally {
      threads.shutdown();
    }
    assertThat(balance().entries()).isEqualTo(48);
  }

  private Balance balance() {
    return Sql.run(store, "SELECT count(*), sum(amount) FROM t").toList(Balance.class).get(0);
  }
}
