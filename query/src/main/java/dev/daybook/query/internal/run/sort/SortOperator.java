package dev.daybook.query.internal.run.sort;

import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.expression.order.RowSorter;
import dev.daybook.query.internal.expression.order.SortKey;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.run.execution.ComputedSource;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemorySource;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.query.internal.run.spill.RowStore;
import java.util.Arrays;
import java.util.List;

/** Sorts rows. Ties keep their order, whatever the number of threads and the memory. */
public final class SortOperator {
  private SortOperator() {}

  public static Source run(Operator.Sort sort, Source input, Execution execution) {
    List<SortKey> keys = Ordering.toSortKeys(sort.order(), sort.outputs());
    // Most reports end with a few groups, which take less time to sort than to store.
    return input instanceof MemorySource few && few.parts() == 1 && few.rows() <= Batch.ROWS
        ? sort(few.slicer().slice(0, few.rows()), keys, execution)
        : sort(RowStore.of(input, sort.types(), execution), keys, execution);
  }

  /** Returns the rows in order, and uses up the store. */
  public static Source sort(RowStore rows, List<SortKey> keys, Execution execution) {
    List<RangeSplitter.Range> ranges =
        new RangeSplitter(keys, RowSorter.BYTES_PER_ROW, execution).split(rows);
    return new ComputedSource(
        ranges.size(), rows.rows(), range -> sort(ranges.get(range), keys, execution));
  }

  /** Returns the rows of one range in order, and uses up its store. */
  public static Source sort(RangeSplitter.Range range, List<SortKey> keys, Execution execution) {
    return range.isTied() ? range.rows().lastReading() : sort(range.rows().take(), keys, execution);
  }

  private static Source sort(Batch rows, List<SortKey> keys, Execution execution) {
    int[] order = RowSorter.order(rows, keys, execution.cancellation());
    return new MemorySource(
        order.length,
        (from, to) -> rows.gather(Arrays.copyOfRange(order, from, to), to - from),
        execution.cancellation());
  }
}
