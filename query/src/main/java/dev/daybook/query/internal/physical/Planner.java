package dev.daybook.query.internal.physical;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.bind.plan.Estimates;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.evaluate.Projection;
import dev.daybook.query.internal.expression.function.FunctionTraits;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.physical.plan.RuntimeFilter;
import dev.daybook.query.internal.physical.plan.ScanShape;
import dev.daybook.query.internal.physical.plan.Threshold;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Chooses an operator for each step of a logical plan. It reads no row. */
public final class Planner implements Plan.Visitor<Operator> {
  private static final int MOST_TOP_ROWS = 100_000;

  /** A larger key costs more to compute twice than filtering by it is likely to save. */
  private static final int LARGEST_FILTERED = 8;

  /**
   * A scan keeps a block's worth of values for each of its filters and each value that it computes.
   */
  private static final int MOST_FUSED = 256;

  private final boolean usesTotals;
  private final Estimates estimates;

  /** Whether a later operator will keep the rows. */
  private final boolean kept;

  /** What the joins above ask of the rows, the nearest join first. Other rows need not be given. */
  private final List<RuntimeFilter.Use> runtimeFilters;

  private Planner(
      boolean usesTotals,
      Estimates estimates,
      boolean kept,
      List<RuntimeFilter.Use> runtimeFilters) {
    this.usesTotals = usesTotals;
    this.estimates = estimates;
    this.kept = kept;
    this.runtimeFilters = runtimeFilters;
  }

  public static Operator plan(Plan plan, boolean usesTotals) {
    return plan.accept(new Planner(usesTotals, new Estimates(plan), false, List.of()));
  }

  @Override
  public Operator scan(Plan.Scan scan) {
    return fused(scan, List.of(), scan.outputs(), List.copyOf(scan.outputs()), runtimeFilters);
  }

  @Override
  public Operator values(Plan.Values values) {
    return new Operator.Values(values.outputs(), values.rows());
  }

  @Override
  public Operator repeat(Plan.Repeat repeat) {
    return new Operator.Repeat(
        plan(repeat.input(), kept, List.of()), repeat.count(), repeat.picks(), repeat.outputs());
  }

  @Override
  public Operator spool(Plan.Spool spool) {
    return new Operator.Spool(
        spool.id(), plan(spool.stored(), true, List.of()), spool.body().accept(this));
  }

  @Override
  public Operator spoolScan(Plan.SpoolScan scan) {
    return new Operator.SpoolScan(scan.id(), scan.outputs());
  }

  @Override
  public Operator filter(Plan.Filter filter) {
    return filter.input() instanceof Plan.Scan scan
        ? fused(
            scan, filter.conditions(), scan.outputs(), List.copyOf(scan.outputs()), runtimeFilters)
        : new Operator.Filter(filter.input().accept(this), filter.conditions());
  }

  @Override
  public Operator project(Plan.Project project) {
    List<RuntimeFilter.Use> below = new ArrayList<>();
    Map<Symbol, Expression> definitions =
        runtimeFilters.isEmpty() ? Map.of() : project.definitions();
    for (RuntimeFilter.Use use : runtimeFilters) {
      Expression operand = use.operand().substitute(definitions);
      if (!operand.symbols().isEmpty()
          && operand.size() <= LARGEST_FILTERED
          && FunctionTraits.cannotFail(operand)) {
        below.add(new RuntimeFilter.Use(use.filter(), operand));
      }
    }
    if (project.input() instanceof Plan.Scan scan) {
      return fused(scan, List.of(), project.outputs(), project.values(), below);
    } else if (project.input() instanceof Plan.Filter filter
        && filter.input() instanceof Plan.Scan scan) {
      return fused(scan, filter.conditions(), project.outputs(), project.values(), below);
    }
    return new Operator.Project(
        plan(project.input(), kept, below), project.outputs(), project.values());
  }

  @Override
  public Operator aggregate(Plan.Aggregate plan) {
    Operator.Aggregate aggregate =
        new Operator.Aggregate(
            plan(plan.input(), true, filtersOn(plan.fill() == null ? plan.keys() : List.of())),
            plan.keys(),
            plan.calls(),
            plan.fill(),
            plan.outputs());
    return usesTotals ? TotalsChoice.forAggregate(aggregate) : aggregate;
  }

  @Override
  public Operator window(Plan.Window window) {
    return new Operator.Window(
        plan(window.input(), true, filtersOn(window.partition())),
        window.partition(),
        window.order(),
        window.calls(),
        window.wanted(),
        window.outputs());
  }

  @Override
  public Operator sort(Plan.Sort sort) {
    if (sort.wanted() > MOST_TOP_ROWS) {
      return new Operator.Sort(plan(sort.input(), true, List.of()), sort.order());
    }
    Operator input = plan(sort.input(), false, List.of());
    Ordering first = sort.order().get(0);
    Threshold threshold = null;
    if (input instanceof Operator.Scan scan
        && !first.nullsFirst()
        && !first.symbol().type().equals(DataType.STRING)
        && scan.shape().storedValues().get(scan.outputs().indexOf(first.symbol()))
            instanceof Symbol column) {
      threshold = new Threshold(column, first.descending(), new Object());
      input = new Operator.Scan(scan.shape(), scan.outputs(), false, threshold, List.of());
    }
    return new Operator.TopN(input, sort.order(), (int) sort.wanted(), threshold);
  }

  @Override
  public Operator limit(Plan.Limit limit) {
    return new Operator.Limit(plan(limit.input(), kept, List.of()), limit.offset(), limit.count());
  }

  @Override
  public Operator join(Plan.Join join) {
    return new JoinPlanner(join, estimates)
        .plan(runtimeFilters, (side, filters) -> plan(side, true, filters));
  }

  @Override
  public Operator union(Plan.Union union) {
    return new Operator.Union(union.inputs().stream().map(input -> input.accept(this)).toList());
  }

  private Operator plan(Plan input, boolean isKept, List<RuntimeFilter.Use> filters) {
    return input.accept(new Planner(usesTotals, estimates, isKept, filters));
  }

  private List<RuntimeFilter.Use> filtersOn(List<Symbol> keys) {
    List<RuntimeFilter.Use> passing = new ArrayList<>(runtimeFilters);
    passing.removeIf(use -> !keys.containsAll(use.operand().symbols()));
    return passing;
  }

  /** A scan filters and computes by itself, so that it can do so by the day or on packed values. */
  private Operator fused(
      Plan.Scan scan,
      List<Expression> filters,
      List<Symbol> outputs,
      List<Expression> values,
      List<RuntimeFilter.Use> uses) {
    if (filters.size() > MOST_FUSED
        || (values.size() > MOST_FUSED && Projection.rowsAtOnce(values) < Batch.ROWS)) {
      int taken = Math.min(MOST_FUSED, filters.size());
      Operator rows =
          fused(scan, filters.subList(0, taken), scan.outputs(), List.copyOf(scan.outputs()), uses);
      return new Operator.Project(
          taken == filters.size()
              ? rows
              : new Operator.Filter(rows, filters.subList(taken, filters.size())),
          outputs,
          values);
    }
    return new Operator.Scan(
        ScanShape.of(scan.table(), scan.columns(), filters, values, true),
        outputs,
        kept,
        null,
        uses);
  }
}
