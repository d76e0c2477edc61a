package dev.daybook.query.internal.run.scan;

import dev.daybook.DataType;
import dev.daybook.PackedDate;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.RowBuffer;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.PackedTimestamp;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.InSet;
import dev.daybook.query.internal.expression.LongSet;
import dev.daybook.query.internal.expression.evaluate.FilterEvaluator;
import dev.daybook.query.internal.expression.evaluate.Projection;
import dev.daybook.query.internal.expression.kernel.Comparison;
import dev.daybook.query.internal.physical.plan.ScanShape;
import dev.daybook.storage.contract.DayDirectory;
import java.util.List;

/** Evaluates the filters and values of a scan on a day directory, not on its rows. */
final class DayPruner {
  private final ScanShape shape;
  private final FilterEvaluator filter;
  private final Projection values;
  private long firstDay = PackedDate.MIN;
  private long lastDay = PackedDate.MAX;

  DayPruner(ScanShape shape) {
    this.shape = shape;
    filter = FilterEvaluator.ofAll(shape.dayFilters(), List.of(shape.day()), Allowance.DEFAULT);
    values = new Projection(shape.dayValues(), List.of(shape.day()));
    for (Expression condition : shape.dayFilters()) {
      if (condition instanceof InSet inSet
          && inSet.operand().equals(shape.day())
          && inSet.set() instanceof LongSet days) {
        narrow(days.lowest(), days.highest());
      }
    }
    for (LongSet times : shape.timeFilters()) {
      narrow(PackedTimestamp.date(times.lowest()), PackedTimestamp.date(times.highest()));
    }
  }

  DayRanges pick(DayDirectory directory) {
    Batch candidates = candidates(directory);
    int[] runs = new int[candidates.size()];
    int count = filter.select(candidates, runs);
    int firstRun = directory.runAtOrAfter((int) firstDay);
    boolean[] needsClock = new boolean[count];
    int kept = 0;
    for (int i = 0; i < count; i++) {
      Verdict verdict = judgeTimes(candidates.column(0), runs[i]);
      needsClock[kept] = verdict == Verdict.INSPECT;
      runs[kept] = runs[i];
      kept += verdict == Verdict.SKIP ? 0 : 1;
    }
    Batch ofDays = values.apply(candidates.gather(runs, kept));
    boolean[] changes = changes(ofDays);
    int[] leaders = new int[kept];
    int[] firstRuns = new int[kept];
    int[] endRuns = new int[kept];
    boolean[] clocks = new boolean[kept];
    int dayRanges = 0;
    for (int i = 0; i < kept; i++) {
      if (i == 0
          || changes[i]
          || runs[i] != runs[i - 1] + 1
          || needsClock[i] != needsClock[i - 1]) {
        leaders[dayRanges] = i;
        clocks[dayRanges] = needsClock[i];
        firstRuns[dayRanges++] = firstRun + runs[i];
      }
      endRuns[dayRanges - 1] = firstRun + runs[i] + 1;
    }
    return new DayRanges(
        RowBuffer.copyOf(ofDays.gather(leaders, dayRanges)), firstRuns, endRuns, clocks);
  }

  private void narrow(long first, long last) {
    firstDay = Math.min(Math.max(firstDay, first), PackedDate.MAX + 1L);
    lastDay = Math.max(Math.min(lastDay, last), PackedDate.MIN - 1L);
  }

  /**
   * Returns the days within the filters' outer bounds, with a null for undated rows if they could
   * pass.
   */
  private Batch candidates(DayDirectory directory) {
    int from = directory.runAtOrAfter((int) firstDay);
    int to =
        Math.max(
            from,
            lastDay == PackedDate.MAX
                ? directory.runCount()
                : directory.runAtOrAfter((int) lastDay + 1));
    int dated = Math.min(to, directory.dayCount()) - from;
    long[] days = new long[to - from];
    for (int i = 0; i < dated; i++) {
      days[i] = directory.day(from + i);
    }
    boolean[] nulls = null;
    if (dated < days.length) {
      nulls = new boolean[days.length];
      nulls[dated] = true;
      days[dated] = PackedDate.MIN;
    }
    Vector vector = Vector.of(DataType.DATE, days.length, days, nulls);
    return new Batch(
        days.length, dated == 0 ? vector : vector.withBounds(days[0], days[dated - 1]));
  }

  private Verdict judgeTimes(Vector days, int row) {
    Verdict verdict = Verdict.WHOLE;
    for (int i = 0; i < shape.timeFilters().size(); i++) {
      long midnight = PackedTimestamp.of((int) days.values()[row], 0);
      verdict =
          days.isNull(row)
              ? Verdict.SKIP
              : verdict.and(
                  Verdict.of(
                      shape.timeFilters().get(i),
                      midnight,
                      midnight + PackedTimestamp.MICROS_PER_DAY - 1));
    }
    return verdict;
  }

  /** Marks the rows that may differ from the one before. Equal texts with two codes do no harm. */
  private static boolean[] changes(Batch batch) {
    boolean[] changes = new boolean[batch.size()];
    for (int column = 0; column < batch.width(); column++) {
      Vector vector = batch.column(column);
      long[] longs = vector.values();
      for (int row = 1; row < changes.length; row++) {
        changes[row] |=
            vector.isNull(row) != vector.isNull(row - 1)
                || ((vector.isText() && !vector.isNull(row))
                    ? Comparison.order(vector, row, vector, row - 1) != 0
                    : longs[row] != longs[row - 1] || vector.high(row) != vector.high(row - 1));
      }
    }
    return changes;
  }
}
