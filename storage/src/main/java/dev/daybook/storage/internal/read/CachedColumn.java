package dev.daybook.storage.internal.read;

import dev.daybook.core.batch.Dictionary;
import dev.daybook.storage.contract.Totals;
import dev.daybook.storage.internal.encoding.Lookup;
import dev.daybook.storage.internal.encoding.SymbolTable;
import dev.daybook.storage.internal.segment.ColumnIndex;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** What has been read of one column file. */
final class CachedColumn extends CacheEntry {
  /**
   * Blocks of numbers are read several at a time, since each is small beside the cost of a call.
   */
  static final int BLOCKS_IN_PAGE = 8;

  final ColumnIndex index;

  volatile Pages pages;
  volatile @Nullable Dictionary dictionary;

  /** Lets readers share the dictionary after the cache has let go of it. The monitor guards it. */
  WeakReference<@Nullable Dictionary> lastDictionary = new WeakReference<>(null);

  volatile @Nullable Totals totals;
  volatile @Nullable Lookup lookup;
  volatile @Nullable List<SymbolTable> symbols;

  /** Marks the blocks of which some texts have been read alone. A lost mark does no harm. */
  final boolean[] glanced;

  volatile long @Nullable [] nullWords;

  /** Whether a scan has filtered by this column. */
  volatile boolean filtered;

  /** The open columns that hold no file. Weak, since a result may be dropped unclosed. */
  final Set<StoredColumn> pinnedBy =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>(2)));

  CachedColumn(ColumnIndex index) {
    this.index = index;
    glanced = new boolean[index.isPlainText() ? index.blockCount() : 0];

    pages = noPages();
  }

  @Override
  void dropPages() {
    pages = noPages();
  }

  @Override
  void dropSummaries() {
    dictionary = null;
  }

  @Override
  boolean isPinned() {
    return !pinnedBy.isEmpty();
  }

  private Pages noPages() {
    int blocks = index.blockCount();
    return new Pages(index.isPlainText() ? blocks : (blocks + BLOCKS_IN_PAGE - 1) / BLOCKS_IN_PAGE);
  }

  /** Returns whether every named part is here, given the dictionary that a reader has taken. */
  boolean hasSummaries(@Nullable Dictionary taken) {
    return (nullWords != null || !index.has(ColumnIndex.NULLS))
        && (taken != null || !index.has(ColumnIndex.DICTIONARY))
        && (lookup != null || !index.has(ColumnIndex.LOOKUP))
        && (symbols != null || !index.has(ColumnIndex.SYMBOLS))
        && (totals != null || !index.has(ColumnIndex.TOTALS));
  }

  /**
   * The checked bytes of some blocks of numbers, or the decoded texts of one block, by page. After
   * them come as many places for the pages' bit planes.
   */
  static final class Pages {
    private final AtomicReferenceArray<@Nullable Object> contents;
    private final AtomicInteger missing;

    Pages(int count) {
      contents = new AtomicReferenceArray<>(2 * count);
      missing = new AtomicInteger(count);
    }

    @Nullable Object get(int page) {
      return contents.get(page);
    }

    boolean put(int page, Object content) {
      if (!contents.compareAndSet(page, null, content)) {
        return false;
      }
      if (page < placeOfPlanes(0)) {
        missing.decrementAndGet();
      }
      return true;
    }

    int placeOfPlanes(int page) {
      return contents.length() / 2 + page;
    }

    boolean isComplete() {
      return missing.get() == 0;
    }
  }
}
