package dev.daybook.query.internal.run.aggregate;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.run.execution.ComputedSource;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemoryBudget;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.query.internal.run.spill.HashRouter;
import dev.daybook.query.internal.run.spill.Partitioner;
import dev.daybook.query.internal.run.spill.Router;
import dev.daybook.query.internal.run.spill.RowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Computes aggregates whose states have a fixed size. Each thread's table takes rows until it is
 * large. Its further rows are partitioned by their keys, and so are the groups of all the tables.
 * Each partition is then grouped in the same way, by one thread. No state ever goes to disk.
 */
final class PartitionedGroups {
  /** Past this, a table misses the processor's cache too often, and is slow to merge. */
  private static final int MOST_QUICK_GROUPS = 1 << 17;

  private static final int WANTED_PARTITION_ROWS = 1 << 14;
  private static final int LEAST_PARTITIONS = 16;
  private static final int MOST_SPAN_PER_ROW = 8;
  private static final int MOST_BLOCK = 1 << 19;

  /** By this level keys have parted, unless it is their states that are large. */
  private static final int LAST_LEVEL = 8;

  private final AggregateShape shape;
  private final Execution execution;
  private final int level;
  private List<RowStore> rowPartitions = List.of();

  /** For a {@link BlockRouter}, or 0 to partition by hash. */
  private int blockBits;

  /** The groups of one table, as their keys and their numbers, by partition. */
  private record Absorbed(AggregateStates states, List<RowStore> partitions) {}

  PartitionedGroups(AggregateShape shape, Execution execution) {
    this(shape, execution, 0);
  }

  private PartitionedGroups(AggregateShape shape, Execution execution, int level) {
    this.shape = shape;
    this.execution = execution;
    this.level = level;
  }

  /** Groups some rows, together with the groups that other tables already hold. */
  Source group(Source input, List<GroupTable> begun) {
    long rows = input.estimatedRows();
    List<Lane> lanes =
        new ArrayList<>(
            execution.drain(input, () -> new Lane(rows / execution.workers().threads(), rows)));
    for (GroupTable table : begun) {
      if (table.size() > 0) {
        lanes.add(new Lane(table, rows));
      }
    }

    if (!rowPartitions.isEmpty()) {
      return byPartition(lanes);
    }
    List<GroupTable> tables = new ArrayList<>();
    for (Lane lane : lanes) {
      tables.add(lane.table);
    }
    GroupTable all =
        tables.isEmpty()
            ? new GroupTable(shape, 0, execution)
            : GroupTable.mergeAll(tables, execution.workers());
    return AggregateOperator.results(all, execution.cancellation());
  }

  private Source byPartition(List<Lane> lanes) {
    List<Absorbed> absorbed =
        new ArrayList<>(execution.compute(lanes.size(), lane -> lanes.get(lane).finish()));
    MemoryBudget.Account states = execution.memory().open("grouping");
    states.tryHold(absorbed.stream().mapToLong(table -> table.states.retainedBytes()).sum());
    AtomicInteger left = new AtomicInteger(rowPartitions.size());
    return new ComputedSource(
        rowPartitions.size(),
        rowPartitions.stream().mapToLong(RowStore::rows).sum()
            + lanes.stream().mapToLong(lane -> lane.table.size()).sum(),
        partition -> {
          Source groups =
              new PartitionedGroups(shape, execution, level + 1)
                  .group(absorbed, rowPartitions.get(partition), partition);
          if (left.decrementAndGet() == 0) {
            absorbed.clear();
            states.hold(0);
          }
          return groups;
        });
  }

  private Source group(List<Absorbed> absorbed, RowStore rows, int partition) {
    // Texts that are numbered as they come would make it lay its slots out again and again.
    boolean isCoded = sharesDictionaries(absorbed, rows, partition);
    Lane lane = new Lane(isCoded ? rows.rows() : 0, rows.rows());
    lane.table.expect(rows.rows());
    // A table that meets a second dictionary takes in all of the first, which is not this
    // partition's alone.
    UnaryOperator<Batch> texts = isCoded ? batch -> batch : Batch::withBorrowedTexts;
    for (Absorbed table : absorbed) {
      table
          .partitions
          .get(partition)
          .lastReading()
          .forEach(groups -> lane.table.merge(table.states, texts.apply(groups)));
    }
    rows.lastReading().forEach(batch -> lane.add(texts.apply(batch), 0));
    if (!rowPartitions.isEmpty()) {
      return byPartition(List.of(lane));
    }
    lane.table.settle();
    lane.table.release();
    return lane.table.results();
  }

  private boolean sharesDictionaries(List<Absorbed> absorbed, RowStore rows, int partition) {
    int[] keyColumns = shape.keyColumns();
    for (int key = 0; key < keyColumns.length; key++) {
      Dictionary only = rows.onlyDictionary(keyColumns[key]);
      for (Absorbed table : absorbed) {
        RowStore groups = table.partitions.get(partition);
        if (groups.rows() > 0 && groups.onlyDictionary(key) != only) {
          return false;
        }
      }
      if (only == null && shape.keys().get(key).type().equals(DataType.STRING)) {
        return false;
      }
    }
    return true;
  }

  /** The first table to fill decides for all. */
  private synchronized void choosePartitions(GroupTable full, long expectedRows) {
    if (!rowPartitions.isEmpty()) {
      return;
    }
    int count =
        (int)
            Math.min(
                Partitioner.fanOut(execution),
                Math.max(LEAST_PARTITIONS, expectedRows / WANTED_PARTITION_ROWS));
    rowPartitions = RowStore.several(count, shape.inputTypes(), execution);
    if (level == 0
        && shape.keys().size() == 1
        && !shape.keys().get(0).type().equals(DataType.STRING)) {
      Vector met = full.keys(0, full.size())[0].bounded();
      long span = met.max() - met.min();
      if (span > 0
          && span < Math.min(MOST_SPAN_PER_ROW * expectedRows, (long) MOST_BLOCK * count)) {
        blockBits =
            Long.SIZE - Long.numberOfLeadingZeros(span / (Integer.highestOneBit(count) - 1));
      }
    }
  }

  private Partitioner newPartitioner(List<RowStore> stores, int[] keyColumns) {
    // Its levels are not those of a join, whose partition on the same keys may be the input.
    Router router =
        blockBits > 0
            ? new BlockRouter(keyColumns[0], blockBits, stores.size())
            : new HashRouter(keyColumns, stores.size(), -1 - level);
    return new Partitioner(stores, router, execution);
  }

  /** One thread's table, and the rows that came after it was full. */
  private final class Lane implements Execution.Sink {
    private final GroupTable table;
    private final long allRows;
    private @Nullable Partitioner overflow;

    Lane(long ownRows, long allRows) {
      this(new GroupTable(shape, ownRows, execution), allRows);
    }

    Lane(GroupTable table, long allRows) {
      this.table = table;

      this.allRows = allRows;
    }

    @Override
    public void add(Batch batch, int part) {
      if (overflow != null) {
        overflow.add(batch, part);
        return;
      }
      table.add(batch);
      if (isFull()) {
        choosePartitions(table, allRows);
        overflow = newPartitioner(rowPartitions, shape.keyColumns());
      }
    }

    private boolean isFull() {
      if (level == LAST_LEVEL || shape.keys().isEmpty()) {
        table.hold();
        return false;
      }
      // The next growth may double it.
      return !execution.memory().mayFill(2 * table.retainedBytes())
          || (level == 0 && table.size() > MOST_QUICK_GROUPS && !table.hasSlots());
    }

    Absorbed finish() {
      if (overflow != null) {
        overflow.flush();
      }
      table.settle();
      int keyCount = shape.keys().size();
      List<DataType> types = new ArrayList<>(Expression.types(shape.keys()));
      types.add(DataType.INT);
      List<RowStore> stores = RowStore.several(rowPartitions.size(), types, execution);
      Partitioner groups = newPartitioner(stores, IntStream.range(0, keyCount).toArray());
      for (int from = 0; from < table.size(); from += Batch.ROWS) {
        int count = Math.min(Batch.ROWS, table.size() - from);
        Vector numbers =
            Vector.of(DataType.INT, count, LongStream.range(from, from + count).toArray(), null);
        groups.add(new Batch(count, table.keys(from, from + count)).with(numbers), 0);
      }
      groups.flush();
      return new Absorbed(table.states(), stores);
    }
  }
}
