package dev.daybook.storage.internal.key;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.storage.contract.ConstraintException;
import dev.daybook.storage.contract.KeyLookup;
import dev.daybook.storage.contract.TableSnapshot;
import dev.daybook.storage.internal.read.InlineSegment;
import dev.daybook.storage.internal.read.OpenSegment;
import dev.daybook.storage.internal.read.StoredSegment;
import dev.daybook.storage.internal.segment.KeyHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Looks keys up in each segment of a table, and refuses those that repeat. */
public final class TableKeys implements KeyLookup {
  private final TableSnapshot table;
  private final List<Integer> key;
  private final List<SegmentKeys> segments = new ArrayList<>();

  public TableKeys(TableSnapshot table) {
    this.table = table;
    key = table.constraints().key();
    table.segments().forEach(segment -> segments.add(new SegmentKeys((OpenSegment) segment)));
  }

  @Override
  public long find(Batch keys, int row) {
    long hash = KeyHash.of(keys, row);
    for (int index = 0; index < segments.size(); index++) {
      int found = segments.get(index).find(keys, row, hash);
      if (found >= 0) {
        return ((long) index << 32) | found;
      }
    }
    return ABSENT;
  }

  /** Throws if keys that are about to be added are in the table, or repeat each other. */
  public void checkNew(Batch keys) {
    // In the order of their hashes, the keys unpack each block of an index at most once.
    long[] entries = new long[keys.size()];
    Arrays.setAll(entries, row -> KeyIndex.entryOf(KeyHash.of(keys, row), row));
    Arrays.sort(entries);
    int first = firstRepeatAmong(keys, entries);
    for (SegmentKeys segment : segments) {
      for (long entry : entries) {
        int row = KeyIndex.rowOf(entry);
        if (row < first && segment.find(keys, row, KeyIndex.hashOf(entry)) >= 0) {
          first = row;
        }
      }
    }
    if (first < keys.size()) {
      throw repeated(keys, first);
    }
  }

  /** Returns the first row that has the key of an earlier one, or else the number of rows. */
  private static int firstRepeatAmong(Batch keys, long[] sortedEntries) {
    int first = keys.size();
    for (int at = 1; at < sortedEntries.length; at++) {
      long hash = KeyIndex.hashOf(sortedEntries[at]);
      int row = KeyIndex.rowOf(sortedEntries[at]);
      // Entries of one hash stand together, in the order of their rows.
      for (int earlier = at - 1;
          row < first && earlier >= 0 && KeyIndex.hashOf(sortedEntries[earlier]) == hash;
          earlier--) {
        if (KeyColumns.areSame(keys, row, keys, KeyIndex.rowOf(sortedEntries[earlier]))) {
          first = row;
        }
      }
    }
    return first;
  }

  /**
   * Throws if a live row of some segments shares its key with another, there or in an earlier one.
   * It walks the indexes side by side, and reads a key only where two hashes are equal.
   */
  public void checkSegments(Set<Long> ids, Cancellation cancellation) {
    for (int index = 0; index < segments.size(); index++) {
      SegmentKeys added = segments.get(index);
      if (ids.contains(added.segment.id())) {
        for (SegmentKeys other : segments.subList(0, index + 1)) {
          if (other.mayHold(
              part -> added.segment.min(key.get(part)), part -> added.segment.max(key.get(part)))) {
            compare((StoredSegment) added.segment, other, cancellation);
          }
        }
      }
    }
  }

  private void compare(StoredSegment added, SegmentKeys other, Cancellation cancellation) {
    boolean same = added.id() == other.segment.id();
    try (KeyIndex index = new KeyIndex(added);
        KeyColumns columns = new KeyColumns(added, key)) {
      long lastHash = -1;
      for (int at = 0; at < added.rowCount(); at++) {
        if (at % Batch.ROWS == 0) {
          cancellation.check();
        }
        long hash = KeyIndex.hashOf(index.entry(at));
        int row = KeyIndex.rowOf(index.entry(at));
        if ((!same || hash == lastHash)
            && !added.deletedRows().contains(row)
            && other.find(
                    hash,
                    stored ->
                        (!same || stored != row)
                            && other.columns.holds(stored, columns.read(row, 1), 0))
                >= 0) {
          throw repeated(columns.read(row, 1), 0);
        }
        lastHash = hash;
      }
    }
  }

  private ConstraintException repeated(Batch keys, int row) {
    return ConstraintException.ofKey(
        table.name(), ConstraintException.describeKey(table, keys, row));
  }

  @Override
  public void close() {
    segments.forEach(SegmentKeys::close);
  }

  private final class SegmentKeys {
    final OpenSegment segment;
    final KeyColumns columns;
    private @Nullable KeyIndex index;

    SegmentKeys(OpenSegment segment) {
      this.segment = segment;
      columns = new KeyColumns(segment, key);
    }

    /** Rules a segment out by its bounds, which spares ascending keys every read of a file. */
    boolean mayHold(IntToLongFunction least, IntToLongFunction greatest) {
      for (int part = 0; segment instanceof StoredSegment && part < key.size(); part++) {
        int column = key.get(part);
        if (!table.schema().columns().get(column).type().equals(DataType.STRING)
            && (least.applyAsLong(part) > segment.max(column)
                || greatest.applyAsLong(part) < segment.min(column))) {
          return false;
        }
      }
      return true;
    }

    int find(Batch keys, int row, long hash) {
      IntToLongFunction key = part -> keys.column(part).values()[row];
      return mayHold(key, key) ? find(hash, stored -> columns.holds(stored, keys, row)) : -1;
    }

    int find(long hash, IntPredicate test) {
      if (segment instanceof InlineSegment inline) {
        return inline.findByKeyHash(hash, test);
      }
      index = index == null ? new KeyIndex((StoredSegment) segment) : index;
      return index.find(hash, row -> !segment.deletedRows().contains(row) && test.test(row));
    }

    void close() {
      try (columns) {
        if (index != null) {
          index.close();
        }
      }
    }
  }
}
