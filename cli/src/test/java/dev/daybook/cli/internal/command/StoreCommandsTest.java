package dev.daybook.cli.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreCommandsTest {
  @TempDir Path directory;
  private Shop shop;

  @BeforeEach
  void load() throws IOException {
    shop = Shop.in(directory);
  }

  @Test
  void describesTypesEncodingsSizesAndDates() {
    String all = Outcome.of("describe", shop.store()).succeeded().out();
    assertThat(all)
        .startsWith("orders: 3 rows, day from 2024-01-15 to 2024-04-02")
        .containsPattern("\nShip City +string +\\w.* \\d+\n");
    assertThat(Outcome.of("describe", shop.store(), "ORDERS").out()).isEqualTo(all);
    assertThat(Outcome.of("describe", shop.file()).out()).startsWith("orders: 3 rows");
    Outcome.of("describe", shop.store(), "order").failed(1, "orders");
  }

  @Test
  void describesAViewByItsQuery() {
    Outcome.of("query", shop.store(), "CREATE VIEW large AS FROM orders WHERE total > 20")
        .succeeded();
    assertThat(Outcome.of("describe", shop.store(), "LARGE").succeeded().out())
        .isEqualTo("large: CREATE VIEW large AS FROM orders WHERE total > 20\n");
  }

  @Test
  void noOutputReplacesAFileOfTheStore() throws IOException {
    try (Stream<Path> files = Files.list(shop.store())) {
      for (Path file : files.toList()) {
        Outcome.of("query", shop.store(), "FROM orders", "--output", file, "--format", "csv")
            .failed(1, "a store's own files");
        Outcome.of("query", shop.store(), "COPY orders TO '" + file + "' (FORMAT csv)")
            .failed(1, "a store's own files");
        Outcome.of("load", shop.store(), "more", shop.file(), "--rejects", file)
            .failed(1, "a store's own files");
      }
    }
    Outcome.of("query", shop.store(), "FROM orders", "--output", shop.store().resolve("all.csv"))
        .succeeded();
    Outcome.of("verify", shop.store()).succeeded();
  }

  @Test
  void listsAndUndoesCommits() {
    Outcome.of("query", shop.store(), "DELETE FROM orders WHERE total > 20").succeeded();
    assertThat(Outcome.of("history", shop.store(), "orders").out())
        .containsPattern("load +3 +0 +3 .*orders.csv\n")
        .containsPattern("delete +0 +1 +2\n");
    assertThat(Outcome.of("undo", shop.store(), "orders").err()).contains("commit 2", "has 3 rows");
    assertThat(shop.csv("SELECT count(*) AS n FROM orders")).isEqualTo("n\n3\n");
    assertThat(Outcome.of("undo", shop.store(), "orders").err()).contains("is gone");
    Outcome.of("undo", shop.store(), "orders").failed(1, "orders");
  }

  @Test
  void compactsWithoutChangingAnswers() {
    Outcome.of("load", shop.store(), "orders", shop.file(), "--again").succeeded();
    assertThat(Outcome.of("compact", shop.store()).succeeded().err()).contains("into 1 of");
    assertThat(shop.csv("SELECT sum(total) AS n FROM orders")).isEqualTo("n\n62.00\n");
  }

  @Test
  void verifyNamesADamagedFile() throws IOException {
    assertThat(Outcome.of("verify", shop.store()).succeeded().out()).startsWith("OK");
    Path largest;
    try (Stream<Path> files = Files.walk(shop.store())) {
      largest =
          files
              .filter(Files::isRegularFile)
              .max(Comparator.comparing(file -> file.toFile().length()))
              .orElseThrow();
    }
    byte[] bytes = Files.readAllBytes(largest);
    bytes[bytes.length / 2] ^= 1;
    Files.write(largest, bytes);
    Outcome.of("verify", shop.store()).failed(1, largest.getFileName().toString(), "damaged");
  }

  @Test
  void aMissingStoreIsNeitherSoundNorCreated() {
    Path missing = directory.resolve("missing");
    Outcome.of("verify", missing).failed(1, "no store");
    Outcome.of("compact", missing).failed(1, "no store");
    Outcome.of("undo", missing, "orders").failed(1, "no store");
    assertThat(missing).doesNotExist();
  }
}
