package dev.daybook.query.internal.run;

import static java.util.Objects.requireNonNull;

import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.physical.plan.Threshold;
import dev.daybook.query.internal.run.aggregate.AggregateOperator;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemorySource;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.query.internal.run.join.JoinOperator;
import dev.daybook.query.internal.run.join.RuntimeFilters;
import dev.daybook.query.internal.run.scan.Cutoff;
import dev.daybook.query.internal.run.scan.TableScan;
import dev.daybook.query.internal.run.sort.SortOperator;
import dev.daybook.query.internal.run.sort.TopNOperator;
import dev.daybook.query.internal.run.spill.RowStore;
import dev.daybook.query.internal.run.window.WindowOperator;
import dev.daybook.storage.contract.Cache;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens operators as sources of rows. Those that need all their input, such as sorting, run as they
 * are opened. So every file is open before the first row comes out.
 */
public final class Executor implements Operator.Visitor<Source> {
  private final Execution execution;
  private final Cache cache;
  private final IdentityHashMap<Operator, TableScan> scans = new IdentityHashMap<>();
  private final Map<Threshold, Cutoff> cutoffs = new HashMap<>();

  private final Map<Object, Spooled> spools = new HashMap<>();
  private final RuntimeFilters runtimeFilters = new RuntimeFilters();

  private record Spooled(RowStore rows, List<Symbol> layout) {}

  public Executor(Execution execution, Cache cache) {
    this.cache = cache;
    this.execution = execution;
  }

  public Source open(Operator operator) {
    return operator.accept(this);
  }

  /** Says what became of the rows of a scan that has run. */
  public String report(Operator.Scan scan) {
    TableScan opened = scans.get(scan);
    return opened == null
        ? "not read, since the other side of its join has no rows"
        : opened.report();
  }

  @Override
  public Source scan(Operator.Scan scan) {
    return scan(scan, opened -> {});
  }

  @Override
  public Source values(Operator.Values values) {
    return new MemorySource(values.rows(), execution.cancellation());
  }

  @Override
  public Source repeat(Operator.Repeat repeat) {
    return open(repeat.input()).map(() -> new RepeatOperator(repeat, execution.cancellation()));
  }

  @Override
  public Source spool(Operator.Spool spool) {
    spools.put(
        spool.id(),
        new Spooled(
            RowStore.of(open(spool.stored()), spool.stored().types(), execution),
            spool.stored().outputs()));
    return open(spool.body());
  }

  @Override
  public Source spoolScan(Operator.SpoolScan scan) {
    Spooled spooled = requireNonNull(spools.get(scan.id()));
    int[] columns = Symbol.positions(scan.outputs(), spooled.layout);
    return spooled.rows.map(() -> batch -> batch.columns(columns));
  }

  @Override
  public Source filter(Operator.Filter filter) {
    return open(filter.input())
        .map(
            () -> new FilterOperator(filter.conditions(), filter.outputs(), execution.allowance()));
  }

  @Override
  public Source project(Operator.Project project) {
    return open(project.input()).map(() -> new ProjectOperator(project, execution.allowance()));
  }

  @Override
  public Source aggregate(Operator.Aggregate aggregate) {
    return AggregateOperator.run(aggregate, open(aggregate.input()), execution);
  }

  @Override
  public Source storedTotals(Operator.StoredTotals totals) {
    return AggregateOperator.run(
        totals,
        sink -> scan(totals.input(), scan -> scan.summarize(totals.request(), sink)),
        execution);
  }

  @Override
  public Source window(Operator.Window window) {
    return WindowOperator.run(window, open(window.input()), execution);
  }

  @Override
  public Source sort(Operator.Sort sort) {
    return SortOperator.run(sort, open(sort.input()), execution);
  }

  @Override
  public Source topN(Operator.TopN top) {
    return TopNOperator.run(top, open(top.input()), cutoff(top.threshold()), execution);
  }

  @Override
  public Source limit(Operator.Limit limit) {
    return new LimitOperator(
        open(limit.input()), limit.offset(), limit.count(), execution.workers());
  }

  @Override
  public Source hashJoin(Operator.HashJoin join) {
    return JoinOperator.run(
        join, open(join.build()), () -> open(join.probe()), runtimeFilters, execution);
  }

  @Override
  public Source union(Operator.Union union) {
    return new UnionOperator(union.inputs().stream().map(this::open).toList());
  }

  private Source scan(Operator.Scan scan, Consumer<TableScan> takeTotals) {
    List<Expression> more = runtimeFilters.of(scan);
    TableScan opened =
        TableScan.of(
            more.isEmpty() ? scan.shape() : scan.shape().withFilters(more),
            cutoff(scan.threshold()),
            execution);
    scans.put(scan, opened);
    takeTotals.accept(opened);
    opened.openColumns();
    if (scan.sharesDictionaries()) {
      opened.shareDictionaries(cache);
    }
    return opened;
  }

  private @Nullable Cutoff cutoff(@Nullable Threshold threshold) {
    return threshold == null ? null : cutoffs.computeIfAbsent(threshold, Cutoff::new);
  }
}
