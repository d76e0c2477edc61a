package dev.daybook.query.internal.run.aggregate;

import dev.daybook.Cancellation;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.work.Workers;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.Accumulator;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.expression.group.Grouper;
import dev.daybook.query.internal.expression.kernel.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An accumulator for each aggregate of a query, fed with the rows that count for it. */
final class AggregateStates {
  private final List<AggregateCall> calls;
  private final int[][] argumentColumns;
  private final int[] filterColumns;
  private final Accumulator[] accumulators;
  private final Scratch rowScratch = new Scratch();
  private final Scratch countedScratch = new Scratch();

  AggregateStates(AggregateShape shape, Cancellation cancellation) {
    calls = shape.calls();
    List<Symbol> read = new ArrayList<>();
    for (AggregateCall call : calls) {
      read.addAll(call.arguments());
      if (call.filter() != null) {
        read.add(call.filter());
      }
    }
    int[] columns = Symbol.positions(read, shape.layout());
    argumentColumns = new int[calls.size()][];
    filterColumns = new int[calls.size()];
    accumulators = new Accumulator[calls.size()];
    for (int i = 0, next = 0; i < accumulators.length; i++) {
      AggregateCall call = calls.get(i);
      argumentColumns[i] = Arrays.copyOfRange(columns, next, next + call.arguments().size());
      next += call.arguments().size();
      filterColumns[i] = call.filter() == null ? -1 : columns[next++];
      accumulators[i] = call.aggregation().newAccumulator(cancellation);
    }
  }

  int count() {
    return accumulators.length;
  }

  Accumulator accumulator(int call) {
    return accumulators[call];
  }

  int[] argumentColumns(int call) {
    return argumentColumns[call];
  }

  /** Returns the input column of a call's FILTER, or -1. */
  int filterColumn(int call) {
    return filterColumns[call];
  }

  boolean takesEveryRow(int call, Batch batch) {
    Vector filter = filterColumns[call] < 0 ? null : batch.column(filterColumns[call]);
    boolean every = filter == null || (filter.isConstant() && filter.min() != 0);
    for (int column : argumentColumns[call]) {
      every &= batch.column(column).nulls() == null;
    }
    return every;
  }

  /** Adds a batch to one group or, with {@link Grouper#SEVERAL}, to those listed for its rows. */
  void add(int call, Batch batch, int only, int[] groups) {
    Batch arguments = batch.columns(argumentColumns[call]);
    int[] countedGroups = groups;
    if (!takesEveryRow(call, batch)) {
      Aggregation aggregation = calls.get(call).aggregation();
      int[] rows = rowScratch.ints(batch.size());
      int count =
          aggregation.countedRows(
              arguments, filterColumns[call] < 0 ? null : batch.column(filterColumns[call]), rows);
      Vector[] counted = arguments.columns();
      for (int i = 0; i < counted.length; i++) {
        Vector values = i < aggregation.strictArguments() ? counted[i].withoutNulls() : counted[i];
        counted[i] =
            i == 0 ? countedScratch.gather(values, rows, count) : values.gather(rows, count);
      }
      arguments = new Batch(count, counted);
      countedGroups = countedScratch.ints(count);
      for (int i = 0; only == Grouper.SEVERAL && i < count; i++) {
        countedGroups[i] = groups[rows[i]];
      }
    }
    if (arguments.size() > 0 && only == Grouper.SEVERAL) {
      accumulators[call].add(countedGroups, arguments);
    } else if (arguments.size() > 0) {
      accumulators[call].add(only, arguments);
    }
  }

  void reserve(int capacity) {
    for (Accumulator accumulator : accumulators) {
      accumulator.reserve(capacity);
    }
  }

  void merge(AggregateStates other, int[] from, int[] into, int count) {
    for (int call = 0; call < accumulators.length; call++) {
      accumulators[call].merge(other.accumulators[call], from, into, count);
    }
  }

  /** Returns a row of results for each of the first groups. */
  Batch finish(int groups, Workers workers) {
    Vector[] results = new Vector[accumulators.length];
    Arrays.setAll(results, call -> accumulators[call].finish(groups, workers));
    return new Batch(groups, results);
  }

  static Batch afterKeys(Vector[] keys, Batch results) {
    Vector[] columns = Arrays.copyOf(keys, keys.length + results.width());
    System.arraycopy(results.columns(), 0, columns, keys.length, results.width());
    return new Batch(results.size(), columns);
  }

  boolean isSlowToMerge() {
    for (Accumulator accumulator : accumulators) {
      if (accumulator.isSlowToMerge()) {
        return true;
      }
    }
    return false;
  }

  long retainedBytes() {
    long bytes = 0;
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.retainedBytes();
    }
    return bytes;
  }
}
