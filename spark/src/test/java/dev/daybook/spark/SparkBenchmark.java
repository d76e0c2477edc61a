package dev.daybook.spark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Times the benchmark's queries in one local Spark, on a store and on Parquet files of the same
 * rows. The files are sorted by date, which is their best layout for these queries.
 */
public final class SparkBenchmark {
  private static final int WARM_UP_ROUNDS = 3;
  private static final int ROUNDS = 7;

  private SparkBenchmark() {}

  /** Takes a store with the table orders, a directory for the Parquet files, and query numbers. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length < 2) {
      System.err.println("Usage: spark/benchmark STORE PARQUET_DIRECTORY [QUERY_NUMBER]...");
      System.exit(2);
    }
    int cores = Runtime.getRuntime().availableProcessors();
    try (SparkSession daybook =
        Sparks.builder("local[*]").config("spark.sql.shuffle.partitions", cores).getOrCreate()) {
      Dataset<Row> orders = Sparks.reader(daybook, "orders").load(arguments[0]);
      orders.createOrReplaceTempView("orders");
      // Several files, so that a query on a few years still uses every core.
      orders
          .repartitionByRange(4 * cores, orders.col("OrderDate"))
          .sortWithinPartitions("OrderDate")
          .write()
          .mode("ignore")
          .parquet(arguments[1]);
      SparkSession parquet = daybook.newSession();
      parquet.read().parquet(arguments[1]).createOrReplaceTempView("orders");

      List<String> wanted = List.of(arguments).subList(2, arguments.length);
      List<String> queries = Samples.orderQueries();
      System.out.println("Query  Daybook ms  Parquet ms  Ratio");
      for (int number = 1; number <= queries.size(); number++) {
        if (wanted.isEmpty() || wanted.contains(String.valueOf(number))) {
          race(number, queries.get(number - 1), daybook, parquet, Path.of(arguments[0]));
        }
      }
    }
  }

  private static void race(
      int number, String query, SparkSession daybook, SparkSession parquet, Path store) {
    List<String> expected = Sparks.rows(store, query).stream().sorted().toList();
    for (SparkSession spark : List.of(daybook, parquet)) {
      if (!Sparks.rows(spark.sql(query)).stream().sorted().toList().equals(expected)) {
        throw new IllegalStateException("The answers differ: " + query);
      }
    }
    double[] ours = new double[ROUNDS];
    double[] theirs = new double[ROUNDS];
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      ours[Math.max(0, round)] = millis(daybook, query);
      theirs[Math.max(0, round)] = millis(parquet, query);
    }
    System.out.printf(
        Locale.ROOT,
        "Q%-5d %10.0f  %10.0f  %5.1f%n",
        number,
        median(ours),
        median(theirs),
        median(theirs) / median(ours));
  }

  /** Plans the query anew and collects its rows. */
  private static double millis(SparkSession spark, String query) {
    long start = System.nanoTime();
    spark.sql(query).collectAsList();
    return (System.nanoTime() - start) / 1e6;
  }

  private static double median(double[] times) {
    return Arrays.stream(times).sorted().toArray()[times.length / 2];
  }
}
