package dev.daybook.jdbc.embedded;

import dev.daybook.DaybookException;
import dev.daybook.loader.Loader;
import dev.daybook.query.Result;
import dev.daybook.query.Row;
import dev.daybook.query.Sql;
import dev.daybook.storage.Store;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Loads, queries, changes and merges a table of long or wide rows, and prints each step that fails.
 * Its arguments are the rows, the value columns, the bytes of a text or 0 for numbers, and how many
 * values a column has.
 */
final class LargeRows {
  /** Each gives every row once. */
  private static final List<String> QUERIES =
      List.of(
          "SELECT * FROM t",
          "SELECT * FROM t ORDER BY id DESC",
          "SELECT * FROM t ORDER BY c0",
          "SELECT * FROM t ORDER BY c0 DESC LIMIT 1000000",
          "SELECT DISTINCT * FROM t",
          "SELECT id, max(c0) AS c0 FROM t GROUP BY id",
          "SELECT a.* FROM t a JOIN t b USING (id, c0)",
          "SELECT b.* FROM (SELECT id FROM t) a LEFT JOIN t b ON a.id = b.id",
          "SELECT *, row_number() OVER (PARTITION BY day ORDER BY id) FROM t");

  private final Store store;
  private final int[] hashes;

  private LargeRows(Store store, int[] hashes) {
    this.store = store;
    this.hashes = hashes;
  }

  public static void main(String[] arguments) throws IOException {
    int[] shape = List.of(arguments).stream().mapToInt(Integer::parseInt).toArray();
    int[] hashes = writeFile(shape[0], shape[1], shape[2], shape[3]);
    try (Store store = Store.open(Path.of("store"))) {
      new LargeRows(store, hashes).run();
    }
  }

  private void run() {
    long rows = hashes.length;
    step("load", rows, () -> Loader.into(store, "t").load(Path.of("rows.csv")).rowsStored());
    for (String query : QUERIES) {
      step(query, rows, () -> rightRows(query));
    }
    step("every value", rows, this::wholeRows);
    String top = "SELECT * FROM t ORDER BY c0 LIMIT 3";
    step(top, 3, () -> rightRows(top));
    change("UPDATE t SET day = day + 1 WHERE id % 4 > 0", rows / 4 * 3);
    change("DELETE FROM t WHERE id % 4 = 0 AND c0 IS NOT NULL", rows / 4);
    step(
        "merge",
        rows / 4 * 3,
        () -> {
          store.compact();
          return rightRows("SELECT * FROM t");
        });
  }

  private void change(String sql, long rows) {
    step(sql, rows, () -> Sql.run(store, sql).changedRows().orElseThrow());
  }

  private static void step(String name, long expected, Supplier<Long> work) {
    try {
      long found = work.get();
      if (found != expected) {
        System.out.println(name + ": " + found + " rows");
      }
    } catch (DaybookException e) {
      System.out.println(name + ": " + e);
    }
  }

  private long wholeRows() {
    try (Result result = Sql.run(store, "SELECT * FROM t")) {
      int width = result.columns().size();
      return result.stream()
          .filter(row -> IntStream.range(0, width).allMatch(column -> row.get(column) != null))
          .count();
    }
  }

  /** Counts the ids that come with their own first value. */
  private long rightRows(String query) {
    BitSet ids = new BitSet();
    try (Result result = Sql.run(store, query)) {
      for (Row row : result) {
        int id = row.get("id", Integer.class);
        ids.set(id, !ids.get(id) && String.valueOf(row.get("c0")).hashCode() == hashes[id]);
      }
    }
    return ids.cardinality();
  }

  /** Returns the hash of each row's first value. */
  private static int[] writeFile(int rows, int columns, int textBytes, int distinct)
      throws IOException {
    int[] hashes = new int[rows];
    SplittableRandom random = new SplittableRandom(1);
    try (Writer out = Files.newBufferedWriter(Path.of("rows.csv"))) {
      out.write(
          IntStream.range(0, columns)
              .mapToObj(column -> ",c" + column)
              .collect(Collectors.joining("", "day,id", "\n")));
      for (int id = 0; id < rows; id++) {
        out.write("2024-01-" + (10 + id % 20) + "," + id);
        for (int column = 0; column < columns; column++) {
          String value = value(random.nextInt(distinct), textBytes);
          hashes[id] = column == 0 ? value.hashCode() : hashes[id];
          out.append(',').write(value);
        }
        out.write('\n');
      }
    }
    return hashes;
  }

  private static String value(int number, int textBytes) {
    byte[] bytes = new byte[textBytes / 4 * 3];
    new SplittableRandom(number).nextBytes(bytes);
    return textBytes == 0 ? "" + number : "x" + Base64.getEncoder().encodeToString(bytes);
  }
}
