package dev.daybook.bench.measure;

import dev.daybook.bench.data.Question;
import dev.daybook.storage.TableInfo;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How fast this machine reads memory, and how many stored bytes a query reads. */
public final class Bandwidth {
  private static final int LONGS_PER_THREAD = 32 << 20;
  private static final Pattern SCANNED = Pattern.compile("([\\d,]+) scanned");

  private Bandwidth() {}

  /** Returns the most bytes a second that threads reach when each sums a 256 MB array. */
  public static double measure(int threads) throws Exception {
    List<Callable<Long>> sums = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      long[] values = new long[LONGS_PER_THREAD];
      Arrays.fill(values, 1);
      sums.add(() -> sum(values));
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    double best = Double.POSITIVE_INFINITY;
    for (int round = 0; round < 20; round++) {
      best = Math.min(best, Samples.time(() -> pool.invokeAll(sums)));
    }
    pool.shutdown();
    return (double) threads * LONGS_PER_THREAD * Long.BYTES / best;
  }

  /** Returns the stored size of the columns that a question names, for the rows that it scans. */
  public static double bytesScanned(Question question, Connection daybook, TableInfo table)
      throws SQLException {
    Matcher scanned =
        SCANNED.matcher(new Fetcher().rows(daybook, "EXPLAIN " + question.sql()).toString());
    if (!scanned.find()) {
      throw new IllegalStateException("EXPLAIN reports no scan for " + question.name());
    }
    double share = Double.parseDouble(scanned.group(1).replace(",", "")) / table.rows();
    return share
        * table.columns().stream()
            .filter(column -> question.reads(column.name()))
            .mapToLong(TableInfo.ColumnStorage::bytes)
            .sum();
  }

  private static long sum(long[] values) {
    long sum = 0;
    for (long value : values) {
      sum += value;
    }
    return sum;
  }
}
