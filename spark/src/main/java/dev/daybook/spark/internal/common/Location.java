package dev.daybook.spark.internal.common;

import dev.daybook.storage.Store;
import dev.daybook.storage.StoreOptions;
import dev.daybook.storage.internal.engine.StoreEngine;
import dev.daybook.storage.internal.engine.StoredTable;
import java.io.Serializable;
import java.nio.file.Path;
import org.apache.spark.SparkEnv;

/**
 * A table, as the driver and every executor find it.
 *
 * @param memoryBytes the heap that one task may fill, or {@link #SHARE_OF_HEAP}
 */
public record Location(String directory, String table, long memoryBytes) implements Serializable {
  static final long SHARE_OF_HEAP = 0;

  /** Spark keeps 60% of the heap for itself, so the tasks of an executor share a quarter. */
  private static final int HEAP_DIVISOR = 4;

  /** Opens the store for one task, which has one thread. */
  public Store open() {
    int tasks =
        SparkEnv.get()
            .conf()
            .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
    long share = Runtime.getRuntime().maxMemory() / HEAP_DIVISOR / tasks;
    return open(
        StoreOptions.defaults()
            .withThreads(1)
            .withMemoryBytes(memoryBytes == SHARE_OF_HEAP ? share : memoryBytes));
  }

  public Store open(StoreOptions options) {
    return Store.open(Path.of(directory), options);
  }

  /** Returns the newest commit. Only what its manifest says can be asked of it. */
  public StoredTable newest() {
    try (Store store = open()) {
      return store.unwrap(StoreEngine.class).existingTable(table);
    }
  }
}
