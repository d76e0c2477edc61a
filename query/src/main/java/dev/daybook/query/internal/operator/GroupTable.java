package dev.daybook.query.internal.operator;

import dev.daybook.DataType;
import dev.daybook.query.internal.aggregate.Accumulator;
import dev.daybook.query.internal.aggregate.Aggregation;
import dev.daybook.query.internal.aggregate.Summable;
import dev.daybook.query.internal.execution.Execution;
import dev.daybook.query.internal.execution.MemoryBudget;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.group.Grouper;
import dev.daybook.query.internal.kernel.Scratch;
import dev.daybook.query.internal.kernel.Selections;
import dev.daybook.query.internal.plan.AggregateCall;
import dev.daybook.query.internal.plan.Plan;
import dev.daybook.query.internal.scan.Summary;
import dev.daybook.query.internal.scan.TableScan;
import dev.daybook.storage.internal.batch.Batch;
import dev.daybook.storage.internal.batch.Vector;
import dev.daybook.storage.internal.table.Totals;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The groups that one thread has met, with the state of each aggregate. */
final class GroupTable implements Execution.Sink {
  private static final Vector NO_VALUES = Vector.of(DataType.INT, 0, new long[0], null);

  private final List<AggregateCall> calls;
  private final List<Symbol> layout;
  private final int[] keyColumns;
  private final int[] argumentColumns;
  private final int[] filterColumns;
  private final Grouper grouper;
  private final Accumulator[] accumulators;
  private final MemoryBudget.Account account;
  private final Scratch groupScratch = new Scratch();
  private final Scratch rowScratch = new Scratch();
  private final Scratch countedScratch = new Scratch();
  private int capacity;

  GroupTable(Plan.Aggregate aggregate, Execution execution) {
    calls = aggregate.calls();
    layout = aggregate.input().outputs();
    keyColumns = new int[aggregate.keys().size()];
    Arrays.setAll(keyColumns, key -> layout.indexOf(aggregate.keys().get(key)));
    argumentColumns = new int[calls.size()];
    filterColumns = new int[calls.size()];
    accumulators = new Accumulator[calls.size()];
    for (int i = 0; i < accumulators.length; i++) {
      argumentColumns[i] = columnOf(calls.get(i).argument());
      filterColumns[i] = columnOf(calls.get(i).filter());
      accumulators[i] = calls.get(i).aggregation().newAccumulator(execution.cancellation());
    }
    grouper = new Grouper(aggregate.types().subList(0, keyColumns.length));
    account = execution.memory().open("grouping");
    reserve();
  }

  int size() {
    return grouper.size();
  }

  @Override
  public void add(Batch batch, int part) {
    Vector[] keys = new Vector[keyColumns.length];
    for (int key = 0; key < keys.length; key++) {
      keys[key] = batch.column(keyColumns[key]);
    }
    int[] groups = groupScratch.ints(batch.size());
    int only = grouper.assign(keys, batch.size(), groups);
    reserve();
    for (int call = 0; call < accumulators.length; call++) {
      accumulate(call, batch, only, groups);
    }
    charge();
  }

  /**
   * Takes from a scan whatever its stored totals can answer, if they can answer every aggregate.
   */
  void addSummaries(TableScan scan) {
    Set<Integer> totalled = new HashSet<>();
    boolean possible = Arrays.stream(keyColumns).allMatch(scan::isOfDay);
    for (int call = 0; call < accumulators.length; call++) {
      Aggregation aggregation = calls.get(call).aggregation();
      int argument = argumentColumns[call];
      possible &= filterColumns[call] < 0 || scan.isOfDay(filterColumns[call]);
      if (argument >= 0 && scan.isOfDay(argument)) {
        possible &= aggregation.ignoresRepeats() || aggregation.kind() == Aggregation.Kind.COUNT;
      } else if (argument >= 0) {
        possible &= scan.isStored(argument) && aggregation.isSummable();
        totalled.add(argument);
      }
    }
    if (possible) {
      scan.summarize(
          totalled,
          (summaries, dayValues, totals) -> addSummaries(summaries, dayValues, totalled, totals));
    }
  }

  /** Adds an empty group for each key that has none. */
  void addKeys(Vector[] keys, int rows, int[] groups) {
    grouper.assignEach(keys, rows, groups);
    reserve();
    charge();
  }

  void merge(GroupTable other) {
    int[] into = new int[other.size()];
    int[] groups = groupScratch.ints(Math.min(into.length, Batch.ROWS));
    for (int from = 0; from < into.length; from += Batch.ROWS) {
      int count = Math.min(Batch.ROWS, into.length - from);
      addKeys(other.keys(from, from + count), count, groups);
      System.arraycopy(groups, 0, into, from, count);
    }
    int[] all = new int[into.length];
    Selections.all(all.length, all);
    for (int call = 0; call < accumulators.length; call++) {
      accumulators[call].merge(other.accumulators[call], all, into, into.length);
    }
    charge();
    other.account.hold(0);
  }

  Vector[] keys(int from, int to) {
    return grouper.keys(from, to);
  }

  Vector result(int call) {
    return accumulators[call].finish(size());
  }

  private void accumulate(int call, Batch batch, int only, int[] groups) {
    Vector values = argumentColumns[call] < 0 ? NO_VALUES : batch.column(argumentColumns[call]);
    Vector filter = filterColumns[call] < 0 ? null : batch.column(filterColumns[call]);
    int count = batch.size();
    int[] countedGroups = groups;
    if (filter != null || values.nulls() != null) {
      int[] rows = rowScratch.ints(count);
      count =
          Selections.withoutNulls(
              values,
              rows,
              filter == null
                  ? Selections.all(count, rows)
                  : Selections.whereTrue(filter, count, rows));
      if (count < batch.size()) {
        values =
            argumentColumns[call] < 0
                ? values
                : countedScratch.gather(values.withoutNulls(), rows, count);
        countedGroups = countedScratch.ints(count);
        for (int i = 0; only == Grouper.SEVERAL && i < count; i++) {
          countedGroups[i] = groups[rows[i]];
        }
      }
    }
    if (count > 0 && only == Grouper.SEVERAL) {
      accumulators[call].add(countedGroups, values.withoutNulls(), count);
    } else if (count > 0) {
      accumulators[call].add(only, values.withoutNulls(), count);
    }
  }

  private void addSummaries(
      List<Summary> summaries,
      IntFunction<Vector> dayValues,
      Set<Integer> totalled,
      IntFunction<Totals> totals) {
    if (summaries.isEmpty()) {
      return;
    }
    int[] dayRows = new int[summaries.size()];
    Arrays.setAll(dayRows, i -> summaries.get(i).dayRow());
    Vector[] keys = new Vector[keyColumns.length];
    Arrays.setAll(keys, key -> dayValues.apply(keyColumns[key]).gather(dayRows, dayRows.length));
    int[] groups = new int[dayRows.length];
    addKeys(keys, groups.length, groups);
    for (int call = 0; call < accumulators.length; call++) {
      int argument = argumentColumns[call];
      Vector filter = filterColumns[call] < 0 ? null : dayValues.apply(filterColumns[call]);
      Totals stored = totalled.contains(argument) ? totals.apply(argument) : null;
      Vector values = argument < 0 || stored != null ? NO_VALUES : dayValues.apply(argument);
      for (int i = 0; i < groups.length; i++) {
        Summary summary = summaries.get(i);
        int row = summary.dayRow();
        if (values.isNull(row)
            || (filter != null && (filter.isNull(row) || filter.values()[row] == 0))) {
          continue;
        }
        if (stored != null) {
          ((Summable) accumulators[call])
              .addTotals(groups[i], stored, summary.fromSpan(), summary.toSpan());
        } else if (calls.get(call).aggregation().ignoresRepeats()) {
          accumulators[call].add(groups[i], values.slice(row, row + 1).withoutNulls(), 1);
        } else {
          accumulators[call].add(groups[i], NO_VALUES, summary.rows());
        }
      }
    }
  }

  private int columnOf(@Nullable Symbol symbol) {
    return symbol == null ? -1 : layout.indexOf(symbol);
  }

  private void reserve() {
    if (capacity < grouper.size()) {
      capacity = Math.max(grouper.size(), 2 * capacity);
      for (Accumulator accumulator : accumulators) {
        accumulator.reserve(capacity);
      }
    }
  }

  private void charge() {
    long bytes = grouper.retainedBytes();
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.retainedBytes();
    }
    account.hold(bytes);
  }
}
