package dev.daybook.query.internal.run.scan;

import static java.util.Objects.requireNonNull;

import dev.daybook.Cancellation;
import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.evaluate.FilterEvaluator;
import dev.daybook.query.internal.expression.evaluate.Projection;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.physical.plan.ScanShape;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemoryBudget;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.storage.contract.SegmentColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads parts of a scan a block at a time: first the filters' columns, then the rest for the rows
 * that pass.
 */
final class ScanReader implements Source.Reader {
  /** A day range this long gets batches of its own, in which its day values are constants. */
  private static final int LONG_DAY_RANGE = 256;

  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Filter(int[] columns, FilterEvaluator selector) {}

  private final ScanShape shape;
  private final List<ScanPart> parts;
  private final @Nullable Cutoff cutoff;
  private final int cutoffColumn;
  private final ScanCounts counts;
  private final Cancellation cancellation;
  private final MemoryBudget memory;
  private final boolean hasOneSegment;
  private final List<Filter> filters = new ArrayList<>();
  private final List<IntFunction<Verdict>> judges = new ArrayList<>();
  private final boolean[] inspects;
  private final int[] valueColumns;
  private final Projection values;
  private final BlockSelection pick = new BlockSelection();
  private final Scratch spare = new Scratch();
  private @Nullable ScanPart part;
  private @Nullable LazyColumns columns;
  private @Nullable BitmapFilters bitmapFilters;
  private int range;
  private int row;

  ScanReader(
      ScanShape shape,
      List<ScanPart> parts,
      @Nullable Cutoff cutoff,
      ScanCounts counts,
      Execution execution) {
    this.cutoff = cutoff;
    cutoffColumn = cutoff == null ? -1 : shape.columns().indexOf(cutoff.column);
    this.shape = shape;
    this.parts = parts;
    this.counts = counts;
    cancellation = execution.cancellation();
    memory = execution.memory();
    hasOneSegment =
        parts.isEmpty() || parts.get(0).segment().equals(parts.get(parts.size() - 1).segment());
    for (ScanShape.RowFilter filter : shape.rowFilters()) {
      List<Symbol> read = List.copyOf(filter.computed().symbols());
      filters.add(
          new Filter(
              Symbol.positions(read, shape.layout()),
              FilterEvaluator.of(
                  filter.computed(),
                  read,
                  execution.allowance().sharedBy(shape.rowFilters().size()))));
    }
    inspects = new boolean[filters.size()];
    List<Symbol> layout = List.copyOf(Expression.symbols(shape.values(), List.of()));
    valueColumns = Symbol.positions(layout, shape.layout());
    values = new Projection(shape.values(), layout, execution.allowance());
  }

  @Override
  public void start(int number) {
    ScanPart next = parts.get(number);
    if (part == null || !part.segment().equals(next.segment())) {
      if (part != null) {
        part.segment().releaseDictionaries();
      }
      columns = new LazyColumns(next.segment(), pick, shape);
      bitmapFilters = new BitmapFilters(shape, next.segment(), columns);
      judges.clear();
      for (ScanShape.RowFilter filter : shape.rowFilters()) {
        judges.add(
            ZoneMapFilter.of(
                filter.stored(), symbol -> next.segment().column(shape.layout().indexOf(symbol))));
      }
    }
    part = next;
    range = next.firstRange();
    row = next.firstRow();
  }

  @Override
  public @Nullable Batch next() {
    ScanPart current = requireNonNull(part);
    LazyColumns picked = requireNonNull(columns);
    while (pickRows(current, picked)) {
      cancellation.check();
      if (!judgeBlock() || isCutOff(current.segment())) {
        counts.inSkippedBlocks.add(pick.count());
        continue;
      }
      counts.scanned.add(pick.count());
      requireNonNull(bitmapFilters).narrow(pick, inspects);
      pick.remove(current.segment().deleted);
      picked.forget();
      for (int i = 0; i < inspects.length; i++) {
        if (inspects[i]) {
          narrow(filters.get(i), picked);
        }
      }
      if (cutoff != null && cutoff.isSet()) {
        narrow(new Filter(new int[] {cutoffColumn}, cutoff::select), picked);
      }
      if (pick.count() > 0) {
        Batch rows = picked.read(valueColumns);
        return values.apply(
            current.segment().lendsTexts(valueColumns, hasOneSegment, memory)
                ? rows.withBorrowedTexts()
                : rows);
      }
    }
    return null;
  }

  private void narrow(Filter filter, LazyColumns picked) {
    if (pick.count() > 0
        && pick.narrow(filter.selector, picked.read(filter.columns), spare.ints(pick.count()))) {
      picked.forget();
    }
  }

  private boolean isCutOff(SegmentScan segment) {
    if (cutoff == null) {
      return false;
    }
    SegmentColumn column = segment.column(cutoffColumn);
    return cutoff.rulesOut(
        column.min(pick.firstRow() / Batch.ROWS), column.max(pick.firstRow() / Batch.ROWS));
  }

  /** Picks the next rows of one block: those of a long day range, or of several short ones. */
  private boolean pickRows(ScanPart current, LazyColumns picked) {
    RowRanges ranges = current.segment().rows();
    if (range == ranges.count() || Math.max(row, ranges.from(range)) >= current.endRow()) {
      return false;
    }
    pick.startAt(Math.max(row, ranges.from(range)));
    int blockEnd = Math.min(current.endRow(), current.segment().readEnd(pick.firstRow()));
    boolean alone = isLong(ranges);
    do {
      int from = Math.max(row, ranges.from(range));
      row = Math.min(blockEnd, ranges.to(range));
      pick.add(from, row);
      if (alone) {
        picked.inDayRange(ranges.dayRange(range));
      } else {
        picked.inDayRange(ranges.dayRange(range), from, row);
      }
      range += row == ranges.to(range) ? 1 : 0;
    } while (!alone
        && row < blockEnd
        && range < ranges.count()
        && ranges.from(range) < blockEnd
        && !isLong(ranges));
    return true;
  }

  private boolean isLong(RowRanges ranges) {
    return ranges.to(range) - ranges.from(range) >= LONG_DAY_RANGE;
  }

  /** Returns false if the block's bounds rule out every row. */
  private boolean judgeBlock() {
    for (int i = 0; i < inspects.length; i++) {
      Verdict verdict = judges.get(i).apply(pick.firstRow() / Batch.ROWS);
      if (verdict == Verdict.SKIP) {
        return false;
      }
      inspects[i] = verdict == Verdict.INSPECT;
    }
    return true;
  }
}
