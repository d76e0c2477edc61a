package dev.daybook.storage.internal.key;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.storage.contract.ColumnReader;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SegmentColumn;
import dev.daybook.storage.internal.read.OpenSegment;
import dev.daybook.storage.internal.read.StoredSegment;
import dev.daybook.storage.internal.segment.ColumnFileWriter;
import dev.daybook.storage.internal.segment.DeletedRows;
import dev.daybook.storage.internal.segment.KeyHash;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import dev.daybook.storage.internal.segment.StoreFiles;
import dev.daybook.storage.internal.segment.TableLayout;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;

/**
 * The part of a segment that finds its rows by key. It is stored as a column of ascending numbers,
 * one for each row: the {@link KeyHash} of the row's key, above 26 bits with the row.
 */
public final class KeyIndex implements AutoCloseable {
  public static final String PART = "keys";

  private static final int ROW_BITS = 26;

  private final SegmentColumn column;
  private final ColumnReader reader;
  private final int rows;
  private final int blocks;
  private int block = -1;
  private long[] entries = {};

  KeyIndex(StoredSegment segment) {
    column = segment.openPart(PART);
    reader = column.newReader();
    rows = segment.rowCount();
    blocks = (rows - 1) / Batch.ROWS + 1;
  }

  /** Writes the index of a new segment, in as many passes as its memory demands. */
  public static SegmentInfo write(
      StoreFiles files, SegmentInfo info, TableLayout layout, long memoryBytes) {
    Segment segment = OpenSegment.uncached(files, new SegmentState(info, DeletedRows.NONE), layout);
    int passes = (int) Math.min(64, 1 + (long) Long.BYTES * info.rows() / memoryBytes);
    long[] block = new long[Math.min(Batch.ROWS, info.rows())];
    int filled = 0;
    try (ColumnFileWriter writer =
        new ColumnFileWriter(files, info.partFile(PART), DataType.INT, null, false)) {
      for (int pass = 0; pass < passes; pass++) {
        Vector entries = sortedShare(segment, layout, pass, passes);
        for (int i = 0; i < entries.size(); i++) {
          if (filled == block.length) {
            writer.addBlock(block, null, filled);
            filled = 0;
          }
          block[filled++] = entries.values()[i];
        }
      }
      writer.addBlock(block, null, filled);
      return info.withPart(PART, writer.finish().bytes());
    }
  }

  private static Vector sortedShare(Segment segment, TableLayout layout, int share, int shares) {
    VectorBuilder entries = new VectorBuilder(DataType.INT, segment.rowCount() / shares / 16 * 17);
    forEachEntry(
        segment,
        layout,
        entry -> {
          if ((hashOf(entry) * shares) >>> KeyHash.BITS == share) {
            entries.addLong(entry);
          }
        });
    Vector sorted = entries.build();
    Arrays.sort(sorted.values(), 0, sorted.size());
    return sorted;
  }

  private static void forEachEntry(Segment segment, TableLayout layout, LongConsumer action) {
    try (KeyColumns columns = new KeyColumns(segment, layout.constraints().key())) {
      for (int first = 0; first < segment.rowCount(); ) {
        Batch keys = columns.read(first, Batch.ROWS);
        for (int row = 0; row < keys.size(); row++) {
          action.accept(entryOf(KeyHash.of(keys, row), first++));
        }
      }
    }
  }

  /** Returns whether the stored entries ascend, and add up as those of the segment's keys do. */
  public static boolean matches(StoredSegment segment, TableLayout layout) {
    long[] sum = {0};
    forEachEntry(segment, layout, entry -> sum[0] += entry);
    try (KeyIndex index = new KeyIndex(segment)) {
      for (int at = 0; at < index.rows; at++) {
        if (at > 0 && index.entry(at - 1) >= index.entry(at)) {
          return false;
        }
        sum[0] -= index.entry(at);
      }
    }
    return sum[0] == 0;
  }

  static long entryOf(long hash, int row) {
    return (hash << ROW_BITS) | row;
  }

  static long hashOf(long entry) {
    return entry >>> ROW_BITS;
  }

  static int rowOf(long entry) {
    return (int) entry & ((1 << ROW_BITS) - 1);
  }

  /** Returns an entry by its place. Neighbours are the quickest to get. */
  long entry(int at) {
    turnTo(at / Batch.ROWS);
    return entries[at % Batch.ROWS];
  }

  /** Offers the rows whose keys have a hash to a test, and returns the first that passes, or -1. */
  int find(long hash, IntPredicate test) {
    for (int at = firstAtOrAbove(entryOf(hash, 0)); at < rows && hashOf(entry(at)) == hash; at++) {
      if (test.test(rowOf(entry(at)))) {
        return rowOf(entry(at));
      }
    }
    return -1;
  }

  private int firstAtOrAbove(long least) {
    int low = 0;
    for (int high = blocks - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (column.max(middle) < least) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    turnTo(low);
    int found = Arrays.binarySearch(entries, 0, rowsIn(low), least);
    return low * Batch.ROWS + (found < 0 ? ~found : found);
  }

  private void turnTo(int wanted) {
    if (wanted != block) {
      block = -1;
      entries = reader.read(wanted * Batch.ROWS, rowsIn(wanted)).values();
      block = wanted;
    }
  }

  private int rowsIn(int number) {
    return Math.min(Batch.ROWS, rows - number * Batch.ROWS);
  }

  @Override
  public void close() {
    column.close();
  }
}
