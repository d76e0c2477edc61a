package dev.daybook.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that is killed while it loads leaves the last commit or the next, and loses none. */
class KilledLoadTest {
  private static final int ROWS = 20_000;
  private static final int KILLS_PER_STORE = 10;

  @TempDir Path directory;

  /** Gives every row the next version for ever, and prints each once it is committed. */
  static final class Reloader {
    public static void main(String[] arguments) throws IOException {
      Path file = Path.of(arguments[0] + ".csv");
      try (Store store =
          Store.open(Path.of(arguments[0]), StoreOptions.defaults().withMemoryBytes(1 << 20))) {
        for (long version = Long.parseLong(arguments[1]); ; version++) {
          write(file, version);
          System.out.println(version - 1);
          Loader loader = Loader.into(store, "t");
          switch ((int) (version % 3)) {
            case 0 -> loader.key("id").load(file);
            case 1 -> loader.option("replace-period", "2024").load(file);
            default -> loader.replace().load(file);
          }
        }
      }
    }

    private static void write(Path file, long version) throws IOException {
      try (BufferedWriter out = Files.newBufferedWriter(file)) {
        out.write("id,day,version\n");
        for (int id = 0; id < ROWS; id++) {
          out.write(id + "," + LocalDate.ofYearDay(2024, 1 + id % 366) + "," + version + "\n");
        }
      }
    }
  }

  @Test
  void twoKills() throws Exception {
    kill(2);
  }

  @Test
  @Tag("long")
  void twoHundredKills() throws Exception {
    kill(200);
  }

  private void kill(int times) throws Exception {
    Random random = new Random(times);
    long version = 0;
    for (int round = 0; round < times; round++) {
      Path path = directory.resolve("store" + round / KILLS_PER_STORE);
      version = round % KILLS_PER_STORE == 0 ? 0 : version;
      Process process = start(path, version + 1);
      try (BufferedReader output = process.inputReader(UTF_8)) {
        for (int loads = random.nextInt(3); loads >= 0; loads--) {
          version = Long.parseLong(output.readLine());
        }
        Thread.sleep(random.nextInt(600));
        assertThat(process.isAlive()).isTrue();
        process.toHandle().destroyForcibly();
        process.waitFor();
        long committed = output.lines().mapToLong(Long::parseLong).max().orElse(version);
        version = storedVersion(path);
        assertThat(version).isBetween(committed, committed + 1);
      } finally {
        process.destroyForcibly();
      }
    }
  }

  private static long storedVersion(Path path) {
    try (Store store = Store.open(path)) {
      if (store.tables().isEmpty()) {
        return 0;
      }
      assertThat(store.verify().problems()).isEmpty();
      assertThat(
              Tables.lines(
                  store, "SELECT count(*), count(DISTINCT id), count(DISTINCT version) FROM t"))
          .containsExactly(ROWS + " | " + ROWS + " | 1");
      return Long.parseLong(Tables.lines(store, "SELECT max(version) FROM t").get(0));
    }
  }

  private Process start(Path store, long version) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Djava.io.tmpdir=" + directory,
            "-cp",
            System.getProperty("java.class.path"),
            Reloader.class.getName(),
            store.toString(),
            Long.toString(version))
        .redirectError(directory.resolve("errors.txt").toFile())
        .start();
  }
}
