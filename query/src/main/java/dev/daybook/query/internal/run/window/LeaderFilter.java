package dev.daybook.query.internal.run.window;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.group.Grouper;
import dev.daybook.query.internal.expression.kernel.Comparison;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import dev.daybook.query.internal.expression.order.KeyRanks;
import dev.daybook.query.internal.expression.order.SortKey;
import dev.daybook.query.internal.expression.window.WindowCall;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.query.internal.run.spill.RowStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops rows that cannot be among the first of their partition, with no sort. It remembers each
 * partition's best ranks of the first key of the order, and a row that enough of them beat is out.
 * A row that stays although it is no leader still has enough rows before it to show that.
 */
final class LeaderFilter {
  private static final int MOST_LEADERS = 1 << 10;
  private static final int MOST_SLOTS = 1 << 22;

  private final int[] keyColumns;
  private final SortKey key;
  private final int leaders;
  private final boolean countsTiesOnce;
  private final long mostBytes;
  private final Grouper grouper;
  private final Scratch groupScratch = new Scratch();
  private final Scratch rowScratch = new Scratch();

  /** For each partition a heap of its best ranks, with the worst of them first. */
  private long[] best;

  private boolean isFull;

  private LeaderFilter(WindowShape shape, WindowCall.Leaders wanted, Execution execution) {
    keyColumns = shape.partition().stream().mapToInt(SortKey::column).toArray();
    key = shape.order().get(0);
    leaders = (int) Math.max(1, wanted.most());
    best = new long[leaders];
    Arrays.fill(best, Long.MAX_VALUE);
    countsTiesOnce = wanted.rank() == WindowCall.Rank.DENSE_RANK;
    mostBytes = Math.min(Integer.MAX_VALUE, execution.memory().partitionBytes());
    grouper =
        new Grouper(
            Arrays.stream(keyColumns)
                .mapToObj(column -> shape.layout().get(column).type())
                .toList(),
            Math.min(MOST_SLOTS, mostBytes / 16));
  }

  /**
   * Reads a source, and keeps the rows that may be wanted. Each thread drops what it can by what it
   * has seen so far. What they have all seen then decides on the rest.
   */
  static RowStore contenders(
      Source input, WindowShape shape, WindowCall.@Nullable Leaders wanted, Execution execution) {
    List<DataType> types = Expression.types(shape.layout());
    if (wanted == null || shape.order().isEmpty() || wanted.most() > MOST_LEADERS) {
      return RowStore.of(input, types, execution);
    }
    List<LeaderFilter> filters = Collections.synchronizedList(new ArrayList<>());
    Source thinned =
        input.map(
            () -> {
              LeaderFilter filter = new LeaderFilter(shape, wanted, execution);
              filters.add(filter);
              return filter::thin;
            });
    RowStore rows = RowStore.of(thinned, types, execution);
    if (rows.rows() <= Batch.ROWS || filters.stream().anyMatch(filter -> filter.isFull)) {
      return rows;
    }
    LeaderFilter all = filters.get(0);
    for (LeaderFilter other : filters.subList(1, filters.size())) {
      all.learnFrom(other, execution.cancellation());
    }
    return all.isFull ? rows : RowStore.of(rows.lastReading().map(all::newJudge), types, execution);
  }

  private @Nullable Batch thin(Batch batch) {
    int[] groups = groupScratch.ints(batch.size());
    if (!assign(batch.columns(keyColumns).columns(), batch.size(), groups)) {
      return batch;
    }
    long[] ranks = KeyRanks.of(key, batch.column(key.column()), batch.size(), false, rowScratch);
    int[] kept = rowScratch.ints(batch.size());
    int count = unbeaten(groups, ranks, batch.size(), kept);
    for (int i = 0; i < count; i++) {
      offer(groups[kept[i]] * leaders, ranks[kept[i]]);
    }
    return SelectionVectors.keep(batch, kept, count);
  }

  private void learnFrom(LeaderFilter other, Cancellation cancellation) {
    int[] groups = groupScratch.ints(Batch.ROWS);
    for (int from = 0; from < other.grouper.size(); from += Batch.ROWS) {
      cancellation.check();
      int count = Math.min(Batch.ROWS, other.grouper.size() - from);
      if (!assign(other.grouper.keys(from, from + count), count, groups)) {
        return;
      }
      for (int i = 0; i < count; i++) {
        for (int leader = 0; leader < leaders; leader++) {
          offer(groups[i] * leaders, other.best[(from + i) * leaders + leader]);
        }
      }
    }
  }

  /** Returns a step for one thread, which learns nothing more. */
  private Source.Step newJudge() {
    Grouper.Finder finder = grouper.newFinder();
    int[] groups = new int[Batch.ROWS];
    Scratch scratch = new Scratch();
    return batch -> {
      finder.find(batch.columns(keyColumns).columns(), batch.size(), groups);
      long[] ranks = KeyRanks.of(key, batch.column(key.column()), batch.size(), false, scratch);
      int[] kept = scratch.ints(batch.size());
      return SelectionVectors.keep(batch, kept, unbeaten(groups, ranks, batch.size(), kept));
    };
  }

  /** The bars are fetched in a pass of their own, so that the cache misses of many rows overlap. */
  private int unbeaten(int[] groups, long[] ranks, int rows, int[] kept) {
    for (int row = 0; row < rows; row++) {
      kept[row] = (int) Comparison.isLess(best[groups[row] * leaders], ranks[row]);
    }
    int count = 0;
    for (int row = 0; row < rows; row++) {
      int beaten = kept[row];
      kept[count] = row;
      count += 1 - beaten;
    }
    return count;
  }

  /** Writes each row's partition, or returns false once they outgrow memory. */
  private boolean assign(Vector[] keys, int rows, int[] groups) {
    if (!isFull) {
      grouper.assignEach(keys, rows, groups);
      long needed = (long) grouper.size() * leaders;
      isFull = grouper.retainedBytes() + 2 * needed * Long.BYTES > mostBytes;
      if (!isFull && needed > best.length) {
        int before = best.length;
        best = Arrays.copyOf(best, 2 * (int) needed);
        Arrays.fill(best, before, best.length, Long.MAX_VALUE);
      }
    }
    return !isFull;
  }

  private void offer(int heap, long rank) {
    if (leaders == 1) {
      best[heap] ^= (best[heap] ^ rank) & -Comparison.isLess(rank, best[heap]);
    } else if (rank < best[heap] && !(countsTiesOnce && holds(heap, rank))) {
      replaceWorst(heap, rank);
    }
  }

  private boolean holds(int heap, long rank) {
    int node = 0;
    while (node < leaders && best[heap + node] != rank) {
      node++;
    }
    return node < leaders;
  }

  private void replaceWorst(int heap, long rank) {
    int node = 0;
    for (int child = 1; child < leaders; child = 2 * node + 1) {
      child += child + 1 < leaders && best[heap + child + 1] > best[heap + child] ? 1 : 0;
      if (best[heap + child] <= rank) {
        break;
      }
      best[heap + node] = best[heap + child];
      node = child;
    }
    best[heap + node] = rank;
  }
}
