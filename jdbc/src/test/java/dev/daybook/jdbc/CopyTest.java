package dev.daybook.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.storage.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyTest extends Connected {
  private static final String TOTALS = "SELECT count(*), sum(total) FROM orders";

  @Test
  void createsTheTableAndThenAddsToIt() throws Exception {
    assertThat(update(copy("day,total\n2024-01-02,1.50\n2023-05-06,2.25\n"))).isEqualTo(2);
    assertThat(update(copy("day,total\n2024-03-04,4.125\n") + " (FORMAT csv, HEADER)"))
        .isEqualTo(1);
    assertThat(committed(TOTALS)).containsExactly("3|7.875");
    assertThat(connection.unwrap(Store.class).history("orders")).hasSize(2);
  }

  @Test
  void takesTheOptionsOfALoad() throws Exception {
    update(
        copy("1;02/03/2024;1,5\n2;02/04/2024;-\n")
            + " WITH (header false, schema 'id:int,day:date,total:decimal', delimiter ';', day_first, \"decimal-comma\", null '-', derive 'twice=id*2')");
    assertThat(rows("SELECT * FROM orders"))
        .containsExactly("1|2024-03-02|1.5|2", "2|2024-04-02|null|4");
    update(copy("id,day,total\n2,2024-04-02,9.5\n").replace("orders", "keyed"));
    update(copy("id,day,total\n2,2024-04-03,7.5\n").replace("orders", "keyed") + " (key id)");
    assertThat(rows("SELECT * FROM keyed")).containsExactly("2|2024-04-03|7.5");
    update(copy("n\n1\n") + " (replace)");
    assertThat(rows("SELECT * FROM orders")).containsExactly("1");
  }

  @Test
  void fillsATableThatWasCreatedFirst() throws Exception {
    update("CREATE TABLE orders (day DATE, total DECIMAL, code TEXT)");
    update(copy("day,total,code\n2024-01-02,1.5,7\n"));
    assertThat(rows("SELECT * FROM orders")).containsExactly("2024-01-02|1.50|7");
  }

  @Test
  void warnsOfAFileThatIsLoadedAlready() throws Exception {
    String copy = copy("day,total\n2024-01-02,1.50\n");
    try (Statement statement = connection.createStatement()) {
      statement.execute(copy);
      assertThat(statement.executeUpdate(copy)).isZero();
      assertThat(statement.getWarnings().getMessage()).contains("again");
      assertThat(statement.executeUpdate(copy + " (again)")).isEqualTo(1);
    }
  }

  @Test
  void storesNothingOfABadFile() throws Exception {
    update(copy("day,total\n2024-01-02,1.50\n"));
    String bad = copy("day,total\n2024-01-03,2.50\n2024-02-30,1.00\n");
    assertRefused("22000", "2024-02-30", () -> update(bad));
    assertRefused("22000", "Did you mean \"delimiter\"", () -> update(bad + " (delimeter ',')"));
    assertThatThrownBy(() -> update("COPY orders FROM '" + directory.resolve("absent.csv") + "'"))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("absent.csv");
    assertThat(committed(TOTALS)).containsExactly("1|1.50");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void isAStepOfATransaction(boolean commits) throws Exception {
    update(copy("day,total\n2024-01-02,1.00\n"));
    String second = copy("day,total\n2024-01-03,4.00\n");
    connection.setAutoCommit(false);
    update("DELETE FROM orders");
    update("INSERT INTO orders VALUES ('2024-01-01', 2)");
    assertThat(update(second)).isEqualTo(1);
    assertThat(update(second)).isZero();
    update("INSERT INTO orders VALUES ('2024-01-04', 8)");
    assertThat(rows(TOTALS)).containsExactly("3|14.00");
    assertThat(committed(TOTALS)).containsExactly("1|1.00");
    if (commits) {
      connection.commit();
    } else {
      connection.rollback();
    }
    assertThat(committed(TOTALS)).containsExactly(commits ? "3|14.00" : "1|1.00");
  }

  @Test
  void widensAColumnAtALateRowInsideATransaction() throws Exception {
    connection.setAutoCommit(false);
    update(copy("day,total\n2024-01-02,1\n"));
    update(copy("day,total\n" + "2024-01-03,1\n".repeat(200_000) + "2024-01-04,0.125\n"));
    connection.commit();
    assertThat(committed(TOTALS)).containsExactly("200002|200001.125");
  }

  private String copy(String text) throws IOException {
    return "COPY orders FROM '"
        + Files.writeString(Files.createTempFile(directory, "day", ".csv"), text)
        + "'";
  }
}
