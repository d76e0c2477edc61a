package dev.daybook.query.internal.run.scan;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.evaluate.FilterEvaluator;
import dev.daybook.query.internal.expression.evaluate.Projection;
import dev.daybook.query.internal.physical.plan.ScanShape;
import dev.daybook.query.internal.physical.plan.TotalsRequest;
import dev.daybook.storage.contract.MonthTotals;
import dev.daybook.storage.contract.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Answers a scan's whole months from their totals by some columns. Each combination of their values
 * in a run of months stands for all its rows there, so filters and outputs are computed once for
 * it.
 */
final class MonthSummaries {
  private final ScanShape shape;
  private final TotalsRequest request;
  private final List<Symbol> keys;
  private final List<Integer> keyColumns = new ArrayList<>();
  private final FilterEvaluator filter;
  private final Projection outputs;

  MonthSummaries(ScanShape shape, TotalsRequest request, List<Symbol> keys) {
    this.shape = shape;
    this.request = request;
    this.keys = keys;
    for (Symbol key : keys) {
      keyColumns.add(shape.columns().indexOf(key));
    }
    List<Symbol> layout = new ArrayList<>(shape.dayLayout());
    layout.addAll(keys);
    filter = FilterEvaluator.ofAll(shape.keyFilters(), layout, Allowance.DEFAULT);
    List<Expression> values = new ArrayList<>();
    for (int output : request.described()) {
      values.add(shape.values().get(output));
    }
    outputs = new Projection(values, layout);
  }

  void summarize(SegmentScan segment, TableScan.SummarySink sink) {
    MonthTotals totals =
        keyColumns.contains(shape.rowIdColumn()) ? null : segment.segment.monthTotals(keyColumns);
    for (int output : request.totalled()) {
      totals = totals != null && totals.hasSums(shape.storedColumnOf(output)) ? totals : null;
    }
    if (totals != null) {
      RowRanges months = segment.takeMonths(totals);
      for (int range = 0; range < months.count(); range++) {
        summarize(segment, totals, months, range, sink);
      }
    }
  }

  private void summarize(
      SegmentScan segment,
      MonthTotals totals,
      RowRanges months,
      int range,
      TableScan.SummarySink sink) {
    int from = months.from(range);
    int to = months.to(range);
    long[] rows = totals.rows(from, to);
    int[] slots = new int[rows.length];
    int count = 0;
    for (int slot = 0; slot < rows.length; slot++) {
      slots[count] = slot;
      count += rows[slot] > 0 ? 1 : 0;
    }
    int[] listed = new int[count];
    Arrays.fill(listed, months.dayRange(range));
    Batch cells = segment.dayRanges.dayValues().gather(listed, count);
    for (int key = 0; key < keys.size(); key++) {
      cells = cells.with(typed(segment, key, totals.keys(key, slots, count)));
    }
    int passed = filter.select(cells, listed);
    if (passed == 0) {
      return;
    }
    Batch values = outputs.apply(passed == count ? cells : cells.gather(listed, passed));
    List<Summary> summaries = new ArrayList<>(passed);
    for (int i = 0; i < passed; i++) {
      int slot = slots[listed[i]];
      summaries.add(new Summary(i, (int) rows[slot], slot, slot + 1));
    }
    sink.add(
        summaries,
        output -> values.column(request.described().indexOf(output)),
        output ->
            Totals.ofSums(
                totals.counts(shape.storedColumnOf(output), from, to),
                totals.sums(shape.storedColumnOf(output), from, to)));
  }

  private Vector typed(SegmentScan segment, int key, Vector longs) {
    DataType type = keys.get(key).type();
    if (!type.equals(DataType.STRING)) {
      return longs.withType(type);
    }
    Dictionary texts = requireNonNull(segment.open(keyColumns.get(key)).dictionary());
    return Vector.ofText(longs.size(), longs.values(), longs.nulls(), texts);
  }
}
