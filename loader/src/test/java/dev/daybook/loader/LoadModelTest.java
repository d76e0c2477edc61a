package dev.daybook.loader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.DataType;
import dev.daybook.query.Sql;
import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random loads, upserts, deletes, undos and compactions agree with a plain list of rows. */
class LoadModelTest {
  private static final LocalDate FIRST_DAY = LocalDate.of(2023, 12, 1);

  private record Order(int id, String shop, Optional<LocalDate> day, BigDecimal total) {
    List<Object> key() {
      return List.of(id, shop);
    }

    boolean isIn(YearMonth month) {
      return day.map(YearMonth::from).equals(Optional.of(month));
    }

    String line() {
      return id + "," + shop + "," + day.map(LocalDate::toString).orElse("") + "," + total;
    }

    String shown() {
      return id
          + " | "
          + shop
          + " | "
          + day.map(LocalDate::toString).orElse("NULL")
          + " | "
          + total.setScale(3);
    }
  }

  private record State(List<Order> rows, Set<List<Order>> knownFiles) {}

  @TempDir Path directory;
  private Random random;
  private Store store;
  private State state;
  private Optional<State> beforeLastCommit;
  private List<Order> lastFile;

  @Test
  void aFewHistories() throws IOException {
    for (int seed = 0; seed < 2; seed++) {
      play(seed, 40);
    }
  }

  @Test
  @Tag("long")
  void manyHistories() throws IOException {
    for (int seed = 2; seed < 60; seed++) {
      play(seed, 100);
    }
  }

  private void play(int seed, int steps) throws IOException {
    random = new Random(seed);
    // A small budget makes loads spill, and upserts take their keys a share at a time.
    StoreOptions options =
        seed % 2 == 0
            ? StoreOptions.defaults()
            : StoreOptions.defaults().withThreads(3).withMemoryBytes(1 << 20);
    try (Store opened = Store.open(directory.resolve("store" + seed), options)) {
      store = opened;
      state = new State(List.of(), Set.of());
      replace();
      beforeLastCommit = Optional.empty();
      for (int step = 0; step < steps; step++) {
        takeStep();
        assertThat(
                Tables.lines(store, "SELECT id, shop, day, CAST(total AS DECIMAL(18,3)) FROM t")
                    .stream()
                    .sorted()
                    .toList())
            .as("seed %d, step %d", seed, step)
            .isEqualTo(state.rows.stream().map(Order::shown).sorted().toList());
      }
      assertThat(store.verify().problems()).isEmpty();
    }
  }

  private void takeStep() throws IOException {
    switch (random.nextInt(12)) {
      case 0, 1, 2 -> append(newFile());
      case 3 -> append(lastFile);
      case 4, 5, 6 -> upsert();
      case 7 -> replaceMonth();
      case 8 -> delete();
      case 9 -> undo();
      case 10 -> compact();
      default -> replace();
    }
  }

  private void append(List<Order> file) throws IOException {
    boolean known = state.knownFiles.contains(file);
    assertThat(load(Loader.into(store, "t"), file).committed()).isEqualTo(!known);
    if (!known) {
      commit(old -> false, file, file);
    }
  }

  private void upsert() throws IOException {
    List<Order> file = newFile();
    Map<List<Object>, Order> latest = new HashMap<>();
    file.forEach(order -> latest.put(order.key(), order));
    LoadReport report = load(Loader.into(store, "t").key("id", "shop"), file);
    assertThat(report.rowsSkipped()).isEqualTo(file.size() - latest.size());
    assertThat(report.rowsDeleted())
        .isEqualTo(commit(old -> latest.containsKey(old.key()), latest.values(), file));
  }

  private void replaceMonth() throws IOException {
    YearMonth month = YearMonth.from(FIRST_DAY).plusMonths(random.nextInt(3));
    List<Order> file = newFile();
    List<Order> inside = file.stream().filter(order -> order.isIn(month)).toList();
    LoadReport report =
        load(
            Loader.into(store, "t")
                .replacePeriod(month.atDay(1), month.atEndOfMonth())
                .rejects(directory.resolve("rejects.csv")),
            file);
    assertThat(report.rowsRejected()).isEqualTo(file.size() - inside.size());
    assertThat(report.rowsDeleted()).isEqualTo(commit(old -> old.isIn(month), inside, file));
  }

  private void replace() throws IOException {
    List<Order> file = newFile();
    load(Loader.into(store, "t").replace().column("day", DataType.DATE), file);
    beforeLastCommit = Optional.of(state);
    state = new State(file, Set.of(file));
  }

  private void delete() {
    int remainder = random.nextInt(5);
    Sql.run(store, "DELETE FROM t WHERE id % 5 = ?", remainder).close();
    List<Order> rest = state.rows.stream().filter(order -> order.id % 5 != remainder).toList();
    beforeLastCommit = rest.size() < state.rows.size() ? Optional.of(state) : Optional.empty();
    state = new State(rest, state.knownFiles);
  }

  private void undo() {
    if (beforeLastCommit.isPresent()) {
      store.undo("t");
      state = beforeLastCommit.get();
      beforeLastCommit = Optional.empty();
    }
  }

  private void compact() {
    store.compact();
  }

  /** Returns how many of the old rows went. */
  private int commit(Predicate<Order> replaced, Collection<Order> added, List<Order> file) {
    List<Order> rows = new ArrayList<>(state.rows);
    rows.removeIf(replaced);
    int deleted = state.rows.size() - rows.size();
    rows.addAll(added);
    Set<List<Order>> known = new HashSet<>(state.knownFiles);
    known.add(file);
    beforeLastCommit = Optional.of(state);
    state = new State(rows, known);
    return deleted;
  }

  private List<Order> newFile() {
    int scale = random.nextInt(4);
    int size = 1 + random.nextInt(random.nextInt(8) == 0 ? 12_000 : 50);
    lastFile =
        Stream.generate(
                () ->
                    new Order(
                        random.nextInt(size + 20),
                        "shop" + random.nextInt(3),
                        random.nextInt(20) == 0
                            ? Optional.empty()
                            : Optional.of(FIRST_DAY.plusDays(random.nextInt(90))),
                        BigDecimal.valueOf(random.nextInt(-1000, 100_000), scale)))
            .limit(size)
            .toList();
    return lastFile;
  }

  private LoadReport load(Loader loader, List<Order> file) throws IOException {
    return loader.load(
        Files.write(
            directory.resolve("orders.csv"),
            Stream.concat(Stream.of("id,shop,day,total"), file.stream().map(Order::line))
                .toList()));
  }
}
