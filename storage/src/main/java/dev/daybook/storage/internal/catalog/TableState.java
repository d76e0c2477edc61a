package dev.daybook.storage.internal.catalog;

import dev.daybook.core.batch.Batch;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.segment.ColumnInfo;
import dev.daybook.storage.internal.segment.DeletedRows;
import dev.daybook.storage.internal.segment.InlineRows;
import dev.daybook.storage.internal.segment.SegmentData;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * What a table holds as of one commit.
 *
 * @param settings how the table was loaded
 * @param replacedAt the steps of history whose files no longer count as loaded
 * @param erasures a count, from a random start, of the changes that took values out of the table.
 *     So of two states with one count, the later has every value of the earlier.
 * @param lastId the greatest value that the identity column has held, even in a row that is gone
 * @param listing the name of its {@link Listing}
 * @param segments the segments, oldest rows first
 */
public record TableState(
    String name,
    TableLayout layout,
    Map<String, String> settings,
    int replacedAt,
    long erasures,
    long lastId,
    String listing,
    List<SegmentState> segments) {
  public static TableState empty(String name, TableLayout layout, int replacedAt) {
    return new TableState(
        name, layout, Map.of(), replacedAt, FileIds.next() / 2, 0, Listing.NONE, List.of());
  }

  public TableState withName(String other) {
    return new TableState(other, layout, settings, replacedAt, erasures, lastId, listing, segments);
  }

  public TableState withLayout(TableLayout other) {
    return new TableState(name, other, settings, replacedAt, erasures, lastId, listing, segments);
  }

  public TableState withSettings(Map<String, String> others) {
    return new TableState(name, layout, others, replacedAt, erasures, lastId, listing, segments);
  }

  public TableState withSegments(List<SegmentState> others) {
    return new TableState(
        name,
        layout,
        settings,
        replacedAt,
        erasures,
        lastIdWith(others),
        listing,
        List.copyOf(others));
  }

  private long lastIdWith(List<SegmentState> others) {
    int column = layout.constraints().identityColumn();
    long last = lastId;
    for (int index = 0; column != TableSchema.NONE && index < others.size(); index++) {
      SegmentData data = others.get(index).data();
      if (data instanceof InlineRows rows) {
        boolean counted = index < segments.size() && rows.equals(segments.get(index).data());
        last = counted ? last : Math.max(last, rows.batch().column(column).bounded().max());
      } else {
        ColumnInfo ids = ((SegmentInfo) data).values(layout.ids().get(column));
        last = ids == null ? last : Math.max(last, ids.bounds().max());
      }
    }
    return last;
  }

  public TableState withListing(String other) {
    return new TableState(name, layout, settings, replacedAt, erasures, lastId, other, segments);
  }

  public TableState withReplacedAt(int steps) {
    return new TableState(name, layout, settings, steps, erasures, lastId, listing, segments);
  }

  /** Returns this state, as one that lacks some values of another. */
  public TableState erasing(TableState earlier) {
    return new TableState(
        name, layout, settings, replacedAt, earlier.erasures + 1, lastId, listing, segments);
  }

  /** Adds rows to the last segment if it has the id, and otherwise to a new one that does. */
  public TableState plusInline(long segmentId, Batch rows) {
    List<SegmentState> all = new ArrayList<>(segments);
    SegmentState last = all.isEmpty() ? null : all.get(all.size() - 1);
    if (last != null && last.id() == segmentId) {
      all.set(
          all.size() - 1, new SegmentState(((InlineRows) last.data()).plus(rows), last.deleted()));
    } else {
      all.add(new SegmentState(InlineRows.of(segmentId, rows), DeletedRows.NONE));
    }
    return withSegments(all);
  }

  /** Deletes rows of a segment, none of which was deleted before. */
  public TableState minus(long segmentId, RoaringBitmap rows) {
    return withSegments(
            segments.stream()
                .map(
                    segment ->
                        segment.id() == segmentId
                            ? new SegmentState(segment.data(), segment.deleted().plus(rows))
                            : segment)
                .toList())
        .erasing(this);
  }

  public long liveRows() {
    long rows = 0;
    for (SegmentState segment : segments) {
      rows += segment.liveRows();
    }
    return rows;
  }

  public long bytes() {
    return segments.stream().mapToLong(segment -> segment.data().bytes()).sum();
  }

  public long inlineBytes() {
    long bytes = 0;
    for (SegmentState segment : segments) {
      bytes += segment.isInline() ? segment.data().bytes() : 0;
    }
    return bytes;
  }

  /**
   * Returns whether this has all the rows and columns of an earlier state, in the same segments.
   */
  public boolean appendsTo(TableState earlier) {
    return startsWithSegmentsOf(earlier)
        && Set.copyOf(layout.ids()).containsAll(earlier.layout.ids())
        && IntStream.range(0, earlier.segments.size())
            .allMatch(
                index ->
                    segments.get(index).deleted().count()
                        == earlier.segments.get(index).deleted().count());
  }

  public boolean startsWithSegmentsOf(TableState earlier) {
    for (int index = 0; index < earlier.segments.size(); index++) {
      if (index == segments.size()
          || segments.get(index).id() != earlier.segments.get(index).id()) {
        return false;
      }
    }
    return true;
  }

  public Stream<String> files() {
    return segments.stream().flatMap(segment -> segment.files().stream());
  }
}
