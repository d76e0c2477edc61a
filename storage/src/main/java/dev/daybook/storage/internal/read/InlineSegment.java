package dev.daybook.storage.internal.read;

import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.storage.contract.ColumnReader;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.contract.SegmentColumn;
import dev.daybook.storage.contract.Totals;
import dev.daybook.storage.internal.segment.InlineRows;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.SpanTotals;
import dev.daybook.storage.internal.segment.TableLayout;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The rows of small commits, seen in date order as any segment is. They are one block. */
public final class InlineSegment implements OpenSegment {
  private final SegmentState state;
  private final InlineRows rows;
  private final TableLayout layout;
  private volatile @Nullable RoaringBitmap deletedRows;

  InlineSegment(SegmentState state, InlineRows rows, TableLayout layout) {
    this.state = state;
    this.rows = rows;
    this.layout = layout;
  }

  @Override
  public SegmentState state() {
    return state;
  }

  @Override
  public long min(int column) {
    return new InlineColumn(column).min(0);
  }

  @Override
  public long max(int column) {
    return new InlineColumn(column).max(0);
  }

  @Override
  public DayDirectory days() {
    return order().days();
  }

  @Override
  public RoaringBitmap deletedRows() {
    RoaringBitmap known = deletedRows;
    if (known == null) {
      known = toReadRows(state.deleted().recent());
      deletedRows = known;
    }
    return known;
  }

  @Override
  public SegmentColumn openColumn(int column) {
    return new InlineColumn(column);
  }

  @Override
  public RoaringBitmap toStoredRows(RoaringBitmap read) {
    return translate(read, order().rows());
  }

  @Override
  public RoaringBitmap toReadRows(RoaringBitmap stored) {
    return translate(stored, order().positions());
  }

  /**
   * Offers the live rows whose keys have a hash to a test, and returns the first that passes, or
   * -1.
   */
  public int findByKeyHash(long hash, IntPredicate test) {
    int found =
        rows.findByKeyHash(
            hash,
            layout,
            row -> !state.deleted().recent().contains(row) && test.test(order().positions()[row]));
    return found < 0 ? -1 : order().positions()[found];
  }

  private static RoaringBitmap translate(RoaringBitmap from, int[] numbers) {
    return RoaringBitmap.bitmapOfUnordered(from.stream().map(row -> numbers[row]).toArray());
  }

  private InlineRows.Order order() {
    return rows.order(layout.schema().dateColumn());
  }

  private final class InlineColumn implements SegmentColumn, ColumnReader {
    private final Vector values;
    private final boolean onlyNulls;

    InlineColumn(int column) {
      Vector all = rows.batch().column(column);
      values = all.bounded();
      int row = 0;
      while (row < all.size() && all.isNull(row)) {
        row++;
      }
      onlyNulls = row == all.size();
    }

    @Override
    public long min(int block) {
      return onlyNulls ? Long.MAX_VALUE : values.min();
    }

    @Override
    public long max(int block) {
      return onlyNulls ? Long.MIN_VALUE : values.max();
    }

    @Override
    public boolean hasNulls(int block) {
      return values.nulls() != null;
    }

    @Override
    public @Nullable Dictionary dictionary() {
      return null;
    }

    @Override
    public @Nullable Totals totals() {
      if (!values.type().isExact()) {
        return null;
      }
      Vector sorted = read(0, values.size());
      SpanTotals totals = new SpanTotals(days());
      totals.add(sorted.values(), sorted.nulls(), sorted.size());
      return totals.toTotals();
    }

    @Override
    public ColumnReader newReader() {
      return this;
    }

    @Override
    public Vector read(int firstRow, int count) {
      return gather(Arrays.copyOfRange(order().rows(), firstRow, firstRow + count));
    }

    @Override
    public Vector read(int firstRow, int[] offsets, int count) {
      int[] order = order().rows();
      int[] wanted = new int[count];
      Arrays.setAll(wanted, i -> order[firstRow + offsets[i]]);
      return gather(wanted);
    }

    /** A null row holds a value within the bounds, as it does in a file. */
    private Vector gather(int[] wanted) {
      Vector gathered = values.gather(wanted, wanted.length);
      for (int row = 0; gathered.nulls() != null && row < wanted.length; row++) {
        gathered.values()[row] = gathered.isNull(row) ? values.min() : gathered.values()[row];
      }
      return gathered;
    }

    @Override
    public void close() {}
  }
}
