package dev.daybook.query.internal.run.aggregate;

import dev.daybook.Cancellation;
import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.order.RowSorter;
import dev.daybook.query.internal.expression.order.SortKey;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemorySource;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.query.internal.run.scan.TableScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Groups rows, in the way that suits the aggregates. */
public final class AggregateOperator {
  private AggregateOperator() {}

  public static Source run(Operator.Aggregate aggregate, Source input, Execution execution) {
    return aggregate.fill() == null
        ? group(AggregateShape.of(aggregate), input, execution)
        : inOneTable(
            aggregate,
            input,
            new GroupTable(AggregateShape.of(aggregate), 0, execution),
            execution);
  }

  /**
   * Aggregates a scan from its stored totals, and from the rows that have none.
   *
   * @param scan opens the scan, once it has given its totals to a sink
   */
  public static Source run(
      Operator.StoredTotals totals,
      Function<TableScan.SummarySink, Source> scan,
      Execution execution) {
    AggregateShape shape = AggregateShape.of(totals.aggregate());
    GroupTable summarized = new GroupTable(shape, 0, execution);
    Source rest = scan.apply(new TotalsAdder(totals, summarized));
    return shape.keepsValues() || totals.aggregate().fill() != null
        ? inOneTable(totals.aggregate(), rest, summarized, execution)
        : new PartitionedGroups(shape, execution).group(rest, List.of(summarized));
  }

  /** Returns a row for each group, with its keys and then its results. */
  public static Source group(AggregateShape shape, Source input, Execution execution) {
    return shape.keepsValues()
        ? new KeptValues(shape, execution).group(input)
        : new PartitionedGroups(shape, execution).group(input, List.of());
  }

  /** Returns the results of a table. */
  static Source results(GroupTable table, Cancellation cancellation) {
    MemorySource results = table.results();
    if (results.rows() > Batch.ROWS) {
      return results;
    }
    // Threads meet groups in no fixed order. A result that people will read should not show that.
    Batch all = results.slicer().slice(0, results.rows());
    table.release();
    return new MemorySource(
        all.gather(
            RowSorter.order(all, SortKey.ascending(table.keyColumns().length), cancellation),
            all.size()),
        cancellation);
  }

  /** For groups that are days or periods, and so are few. */
  private static Source inOneTable(
      Operator.Aggregate aggregate, Source input, GroupTable first, Execution execution) {
    long share = input.estimatedRows() / execution.workers().threads();
    List<GroupTable> tables = Collections.synchronizedList(new ArrayList<>(List.of(first)));
    execution.drain(
        input,
        () -> {
          GroupTable table = new GroupTable(AggregateShape.of(aggregate), share, execution);
          tables.add(table);
          return (batch, part) -> {
            table.add(batch);
            table.hold();
          };
        });

    GroupTable all = GroupTable.mergeAll(tables, execution.workers());
    if (aggregate.fill() != null) {
      PeriodFiller.fill(aggregate, aggregate.fill(), all, execution);
    }
    return results(all, execution.cancellation());
  }
}
