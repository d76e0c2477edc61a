package dev.daybook.cli.internal.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.cli.internal.command.Outcome;
import dev.daybook.cli.internal.command.Shop;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellTest {
  @TempDir Path directory;

  @Test
  void runsAScriptOfStatementsAndCommands() throws IOException {
    String script =
        """
        -- A comment; and no statement
        .format csv
        SELECT count(*) AS n
        FROM orders; SELECT ';
        .quit' AS text;
        .tables
        SELECT 1 AS last""";
    Outcome run = Outcome.withInput(script, "shell", Shop.in(directory).store()).succeeded();
    assertThat(run.out())
        .startsWith("n\n3\ntext\n\";\n.quit\"\norders: 3 rows")
        .endsWith("\nlast\n1\n");
    assertThat(run.err()).isEmpty();
  }

  @Test
  void aScriptStopsAtItsFirstErrorOrAtQuit() throws IOException {
    Shop shop = Shop.in(directory);
    Outcome.withInput("SELECT nope;\nDELETE FROM orders;", "shell", shop.store()).failed(1, "nope");
    Outcome.withInput(".tabels\nDELETE FROM orders;", "shell", shop.store())
        .failed(1, "\".tables\"");
    Outcome.withInput("exit;\nDELETE FROM orders;", "shell", shop.store()).succeeded();
    assertThat(shop.csv("SELECT count(*) AS n FROM orders")).isEqualTo("n\n3\n");
  }

  @Test
  void pointsOtherDatabasesHabitsToItsOwnCommands() throws IOException {
    Outcome.withInput("SHOW TABLES;", "shell", Shop.in(directory).store()).failed(1, ".tables");
  }
}
