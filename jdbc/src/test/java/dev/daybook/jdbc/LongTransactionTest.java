package dev.daybook.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.storage.Store;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Many batches in one transaction, whose rows are gathered inline and folded on the way. */
class LongTransactionTest extends Connected {
  private static final int[] BATCH_SIZES = {1, 70, 4095, 4096, 4097, 9000, 40_000};

  private final List<Sale> sales = new ArrayList<>();
  private long lastId;

  private record Sale(long id, LocalDate day, String note) {
    String shown() {
      return id + "|" + day + "|" + note;
    }
  }

  @Override
  Connection open() throws SQLException {
    return DriverManager.getConnection(url() + "?memory=24m");
  }

  @ParameterizedTest
  @CsvSource({"1, ''", "2, ''", "3, PRIMARY KEY"})
  void holdsTheRowsOfEachStatementThatSucceeded(int seed, String constraint) throws SQLException {
    Random random = new Random(seed);
    begin(constraint);
    for (int step = 0; step < 24; step++) {
      List<Sale> batch = newSales(BATCH_SIZES[random.nextInt(BATCH_SIZES.length)], random);
      insert(batch);
      sales.addAll(batch);
      int remainder = random.nextInt(7);
      if (remainder < 2) {
        update("DELETE FROM sales WHERE id % 7 = ?", remainder);
        sales.removeIf(sale -> sale.id % 7 == remainder);
      } else if (remainder == 2) {
        assertState(
            "22000",
            () ->
                update(
                    "INSERT INTO sales SELECT -id, if(id = ?, 'never', '2024-01-01'), note FROM sales",
                    lastId));
      }
    }
    assertThat(rows("SELECT count(*) FROM sales")).containsExactly(String.valueOf(sales.size()));
    connection.commit();

    assertThat(committed("SELECT * FROM sales ORDER BY id"))
        .isEqualTo(sales.stream().map(Sale::shown).toList());
  }

  @Test
  void writesNoSegmentForEachBatch() throws SQLException {
    connection.close();
    connection = super.open();
    begin("");
    Random random = new Random(1);
    for (int batch = 0; batch < 12; batch++) {
      insert(newSales(5000, random));
    }
    connection.commit();
    assertThat(connection.unwrap(Store.class).describe("sales").segments()).isLessThan(3);
  }

  @Test
  void namesTheFirstKeyOfABatchThatIsTaken() throws SQLException {
    begin("PRIMARY KEY");
    Random random = new Random(1);
    insert(newSales(9000, random));
    insert(newSales(3000, random));
    for (int first : new int[] {17, 11_000, 20_000}) {
      assertRefused(
          "23505",
          "id = " + first,
          () ->
              update(
                  "INSERT INTO sales (id) VALUES (20000), (?), (4), (9500), (8999), (20000)",
                  first));
    }
  }

  @Test
  void namesTheFirstKeyThatABatchRepeats() throws SQLException {
    begin("PRIMARY KEY");
    for (int[] repeats : new int[][] {{1, 2}, {2, 1}, {3, 3}}) {
      assertRefused(
          "23505",
          "id = " + repeats[0],
          () ->
              update(
                  "INSERT INTO sales (id) VALUES (1), (2), (3), (?), (?)", repeats[0], repeats[1]));
    }
  }

  private void begin(String constraint) throws SQLException {
    update("CREATE TABLE sales (id BIGINT " + constraint + ", day DATE, note VARCHAR)");
    connection.setAutoCommit(false);
  }

  private List<Sale> newSales(int count, Random random) {
    List<Sale> batch = new ArrayList<>();
    while (batch.size() < count) {
      int note = random.nextInt(3000);
      batch.add(
          new Sale(
              ++lastId,
              LocalDate.ofEpochDay(19_000 + random.nextInt(400)),
              note < 300 ? null : "note " + note));
    }
    return batch;
  }

  private void insert(List<Sale> batch) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO sales VALUES (?, ?, ?)")) {
      for (Sale sale : batch) {
        insert.setLong(1, sale.id);
        insert.setObject(2, sale.day);
        insert.setString(3, sale.note);
        insert.addBatch();
      }
      insert.executeBatch();
    }
  }
}
