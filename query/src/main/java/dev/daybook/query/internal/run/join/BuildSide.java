package dev.daybook.query.internal.run.join;

import dev.daybook.Cancellation;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.physical.plan.JoinLookup;
import dev.daybook.query.internal.physical.plan.JoinResult;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemorySource;
import dev.daybook.query.internal.run.execution.Source;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;

/** The rows that a join holds in memory, their indexes, and which of them have been matched. */
final class BuildSide {
  private static final VarHandle FLAGS = MethodHandles.arrayElementVarHandle(boolean[].class);

  final Operator.HashJoin join;
  final Batch rows;
  final Allowance allowance;
  final List<JoinIndex> indexes;

  /** Empty unless build rows are kept by themselves. Threads only ever set a flag. */
  final boolean[] matched;

  BuildSide(Operator.HashJoin join, Batch loaded, Execution execution) {
    this.join = join;
    allowance = execution.allowance();
    Vector[] columns = loaded.columns();
    Arrays.setAll(columns, column -> columns[column].bounded());
    rows = new Batch(loaded.size(), columns);
    indexes =
        join.lookups().stream()
            .map(lookup -> JoinIndex.of(lookup, rows, join.build().outputs(), execution))
            .toList();
    matched = new boolean[join.result().build() == JoinResult.Kept.NONE ? 0 : rows.size()];
  }

  /** Returns the heap that rows take here, from what they take by themselves. */
  static long bytesFor(Operator.HashJoin join, long rows, long rowBytes) {
    long bytes = rowBytes;
    for (JoinLookup lookup : join.lookups()) {
      bytes +=
          rows
              * (JoinIndex.BYTES_PER_ROW
                  + (lookup.bounds().isEmpty() ? 0 : JoinIndex.RANGE_BYTES_PER_ROW));
    }
    return bytes;
  }

  void markMatched(int[] listed, int count) {
    if (!join.result().isSingle()) {
      for (int i = 0; i < count; i++) {
        matched[listed[i]] = true;
      }
    }
    for (int i = 0; join.result().isSingle() && i < count; i++) {
      if ((boolean) FLAGS.getAndSet(matched, listed[i], true)) {
        throw JoinOutput.secondMatch();
      }
    }
  }

  /** Returns the build rows that are given by themselves, once every probe has ended. */
  Source keptRows(Cancellation cancellation) {
    int[] kept = new int[matched.length];
    int count = 0;
    for (int row = 0; row < matched.length; row++) {
      kept[count] = row;
      count += join.result().build().includes(matched[row]) ? 1 : 0;
    }
    return new MemorySource(
        count,
        (from, to) ->
            new JoinOutput(join, join.outputs())
                .ofBuild(rows, Arrays.copyOfRange(kept, from, to), to - from, matched),
        cancellation);
  }
}
