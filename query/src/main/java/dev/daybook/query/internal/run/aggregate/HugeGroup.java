package dev.daybook.query.internal.run.aggregate;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.core.value.ValueText;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.expression.aggregate.Mode;
import dev.daybook.query.internal.expression.aggregate.Percentile;
import dev.daybook.query.internal.expression.function.Texts;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import dev.daybook.query.internal.expression.order.RowSorter;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.OrderedReader;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.query.internal.run.sort.RangeSplitter;
import dev.daybook.query.internal.run.sort.SortOperator;
import dev.daybook.query.internal.run.spill.RowStore;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates one group whose values need not fit in memory. DISTINCT is a grouping by the values,
 * and what needs their order has them sorted.
 *
 * @param rows a source that is repeatable
 */
public record HugeGroup(List<Symbol> layout, Source rows, Execution execution) {
  /** Returns a vector of one row for each call. */
  public Vector[] compute(List<AggregateCall> calls) {
    List<AggregateCall> plain =
        calls.stream().filter(call -> !call.aggregation().keepsValues()).toList();
    Batch plainResults = plain.isEmpty() ? new Batch(1) : total(layout, rows, plain);
    return calls.stream()
        .map(
            call ->
                plain.contains(call)
                    ? plainResults.column(plain.indexOf(call))
                    : ofKeptValues(call))
        .toArray(Vector[]::new);
  }

  /** Returns a step that keeps a call's arguments in the rows that count. */
  private Source.Step countedArguments(AggregateCall call) {
    int[] arguments = Symbol.positions(call.arguments(), layout);
    int filter = call.filter() == null ? -1 : layout.indexOf(call.filter());
    Scratch scratch = new Scratch();
    return batch -> {
      int[] counted = scratch.ints(batch.size());
      Batch columns = batch.columns(arguments);
      int count =
          call.aggregation()
              .countedRows(columns, filter < 0 ? null : batch.column(filter), counted);
      return SelectionVectors.keep(columns, counted, count);
    };
  }

  private Vector ofKeptValues(AggregateCall call) {
    Source values = rows.map(() -> countedArguments(call));
    List<Symbol> arguments =
        call.arguments().stream().map(argument -> new Symbol(argument, argument.type())).toList();
    if (call.aggregation().distinct()) {
      values =
          AggregateOperator.group(
              new AggregateShape(arguments, arguments, List.of()), values, execution);
    }
    Aggregation plain = call.aggregation().withoutDistinct();
    if (!plain.keepsValues()) {
      return total(
              arguments, values, List.of(new AggregateCall(call.output(), plain, arguments, null)))
          .column(0);
    }
    if (plain.kind() == Aggregation.Kind.MODE) {
      return mode(plain, arguments.get(0), values);
    }
    RowStore kept = RowStore.of(values, plain.inputs(), execution);
    VectorBuilder result = new VectorBuilder(plain.type(), 1);
    if (plain.kind() == Aggregation.Kind.STRING_AGG) {
      result.add(joined(plain, kept));
    } else {
      addPercentile(plain, kept, result);
    }
    return result.build();
  }

  private Vector mode(Aggregation mode, Symbol value, Source values) {
    Symbol count = new Symbol("count", DataType.INT);
    AggregateCall counting =
        new AggregateCall(
            count, new Aggregation(Aggregation.Kind.COUNT, List.of(), false), List.of(), null);
    Source counts =
        AggregateOperator.group(
            new AggregateShape(List.of(value), List.of(value), List.of(counting)),
            values,
            execution);
    List<Symbol> both = List.of(value, count);
    return total(
            both,
            counts,
            List.of(new AggregateCall(Symbol.of(value), Mode.ofCounts(mode), both, null)))
        .column(0);
  }

  private Batch total(List<Symbol> columns, Source input, List<AggregateCall> calls) {
    Source result =
        AggregateOperator.group(new AggregateShape(columns, List.of(), calls), input, execution);
    return requireNonNull(new OrderedReader(result, execution.workers()).next());
  }

  private @Nullable String joined(Aggregation aggregation, RowStore values) {
    StringJoiner joined = new StringJoiner((String) requireNonNull(aggregation.parameter()));
    OrderedReader sorted =
        new OrderedReader(
            SortOperator.sort(values, aggregation.order(), execution), execution.workers());
    for (Batch batch; (batch = sorted.next()) != null; ) {
      for (int row = 0; row < batch.size(); row++) {
        Texts.checkLength(
            joined.add(ValueText.of(requireNonNull(batch.column(0).get(row)))).length());
      }
    }
    return values.rows() == 0 ? null : joined.toString();
  }

  /** Sorts only the ranges that hold the wanted ranks. */
  private void addPercentile(Aggregation aggregation, RowStore values, VectorBuilder result) {
    long first = Percentile.firstRank(aggregation, values.rows());
    VectorBuilder neighbours = new VectorBuilder(values.types().get(0), 2);
    long before = 0;
    for (RangeSplitter.Range range :
        new RangeSplitter(aggregation.order(), RowSorter.BYTES_PER_ROW, execution).split(values)) {
      long end = before + range.rows().rows();
      if (first < end && first + 1 >= before) {
        Batch held =
            range.isTied()
                ? range.rows().newSeeker().gather(new int[] {0}, new long[] {0})
                : range.rows().load();
        int[] order = RowSorter.order(held, aggregation.order(), execution.cancellation());
        for (long rank = Math.max(first, before); rank < Math.min(first + 2, end); rank++) {
          neighbours.add(held.column(0), range.isTied() ? 0 : order[(int) (rank - before)]);
        }
      }
      range.rows().release();
      before = end;
    }
    Percentile.pick(
        aggregation, neighbours.build(), values.rows(), rank -> (int) (rank - first), result);
  }
}
