package dev.daybook.storage.internal.read;

import dev.daybook.DataType;
import dev.daybook.storage.contract.DayDirectory;
import dev.daybook.storage.contract.MonthTotals;
import dev.daybook.storage.contract.SegmentColumn;
import dev.daybook.storage.contract.Totals;
import dev.daybook.storage.internal.encoding.Bounds;
import dev.daybook.storage.internal.io.Failures;
import dev.daybook.storage.internal.segment.ColumnInfo;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.StoreFiles;
import dev.daybook.storage.internal.segment.TableLayout;
import dev.daybook.storage.internal.totals.KeyTotals;
import dev.daybook.storage.internal.totals.MonthTotalsFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A segment in files. */
public final class StoredSegment implements OpenSegment {
  private final StoreFiles files;
  private final StoreCache cache;
  private final SegmentState state;
  private final SegmentInfo info;
  private final TableLayout layout;

  StoredSegment(StoreFiles files, StoreCache cache, SegmentState state, TableLayout layout) {
    this.files = files;
    this.cache = cache;
    this.state = state;
    this.layout = layout;
    info = (SegmentInfo) state.data();
  }

  @Override
  public SegmentState state() {
    return state;
  }

  @Override
  public long min(int column) {
    return bounds(column).min();
  }

  @Override
  public long max(int column) {
    return bounds(column).max();
  }

  private Bounds bounds(int column) {
    ColumnInfo stored = info.values(layout.ids().get(column));
    if (stored == null) {
      ConstantColumn constant = constant(column);
      return new Bounds(constant.min(0), constant.max(0));
    }
    Widening widening = new Widening(stored.type(), layout.typeOf(column));
    return widening.changesNothing()
        ? stored.bounds()
        : new Bounds(widening.apply(stored.bounds().min()), widening.apply(stored.bounds().max()));
  }

  @Override
  public DayDirectory days() {
    return info.days(files);
  }

  @Override
  public RoaringBitmap deletedRows() {
    return state.deleted().all(files);
  }

  @Override
  public SegmentColumn openColumn(int column) {
    // Totals are by span, so an open column may need the directory after its file has gone.
    DayDirectory directory = days();
    int id = layout.ids().get(column);
    ColumnInfo stored = info.values(id);
    if (stored == null) {
      return constant(column);
    }
    DataType type = layout.typeOf(column);
    Widening widening = new Widening(stored.type(), type);
    boolean same = widening.changesNothing();
    if (!same && !widening.keeps(stored.bounds())) {
      throw Failures.damaged(
          files.resolve(info.daysFile()), "its segment does not fit the types in the catalog");
    }
    SegmentColumn opened =
        stored.hasFile()
            ? StoredColumn.open(files, cache, info, id, same ? type : stored.type())
            : new DateColumn(directory);
    return same ? opened : new WidenedColumn(opened, widening, this);
  }

  @Override
  public @Nullable Totals totals(int column) {
    int id = unchangedId(column);
    Totals kept =
        id >= 0 && cache.find(info.columnFile(id).name()) instanceof CachedColumn cached
            ? cached.totals
            : null;
    return kept != null ? kept : OpenSegment.super.totals(column);
  }

  @Override
  public @Nullable MonthTotals monthTotals(List<Integer> keyColumns) {
    List<Integer> ids = new ArrayList<>();
    for (int column : keyColumns) {
      ids.add(unchangedId(column));
    }
    if (ids.contains(-1) || !info.parts().containsKey(MonthTotalsFile.PART)) {
      return null;
    }
    KeyTotals totals =
        cache
            .get(
                List.of(MonthTotalsFile.PART, info.id(), ids),
                () -> MonthTotalsFile.read(files, info, ids),
                read -> read.map(KeyTotals::retainedBytes).orElse(0L))
            .orElse(null);
    return totals == null ? null : totals.view(days(), this::unchangedId);
  }

  /** Returns the id of a column whose stored longs mean what they did, and otherwise -1. */
  private int unchangedId(int column) {
    ColumnInfo stored = info.values(layout.ids().get(column));
    return stored != null && new Widening(stored.type(), layout.typeOf(column)).changesNothing()
        ? layout.ids().get(column)
        : -1;
  }

  /** Opens a named part that holds a whole number for each row. */
  public SegmentColumn openPart(String name) {
    // A file that the catalog does not list would pass for one that a later commit has removed.
    if (!info.parts().containsKey(name)) {
      throw Failures.missing(files.resolve(info.partFile(name).name()));
    }
    return StoredColumn.open(files, cache, info.partFile(name), DataType.INT);
  }

  private ConstantColumn constant(int column) {
    int id = layout.ids().get(column);
    return new ConstantColumn(
        layout.typeOf(column),
        info.columns().containsKey(id) ? null : layout.fills().get(id),
        this);
  }
}
