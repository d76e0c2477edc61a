package dev.daybook.storage.internal.read;

import java.util.Iterator;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was read from column files, up to a number of bytes. Files never change and their
 * names are never used again, so nothing here goes stale.
 *
 * <p>Blocks only take the place of blocks that have lain idle for a while. A scan larger than the
 * cache therefore keeps its start here and streams the rest, and does not push out what it needs
 * next.
 */
public final class ColumnCache {
  private static final long IDLE_NANOS = 10_000_000_000L;

  private final long capacity;
  private final LinkedHashMap<String, CachedColumn> byLastUse =
      new LinkedHashMap<>(16, 0.75f, true);
  private long used;
  private long nextIdleSearch = System.nanoTime();

  public ColumnCache(long capacity) {
    this.capacity = capacity;
  }

  synchronized @Nullable CachedColumn find(String file) {
    CachedColumn column = byLastUse.get(file);
    if (column != null) {
      column.lastUse = System.nanoTime();
    }
    return column;
  }

  /**
   * Returns the column that all readers of the file share, which is this one unless it lost a race.
   */
  synchronized CachedColumn add(String file, CachedColumn column) {
    CachedColumn earlier = byLastUse.putIfAbsent(file, column);
    if (earlier != null) {
      return earlier;
    }
    column.lastUse = System.nanoTime();
    column.resident = true;
    charge(column, column.index.retainedBytes());
    return column;
  }

  /** Counts an index, a dictionary, totals or null rows. These cost more to read than blocks do. */
  synchronized void charge(CachedColumn column, long bytes) {
    if (!column.resident) {
      return;
    }
    column.summaryBytes += bytes;
    used += bytes;
    for (Iterator<CachedColumn> all = byLastUse.values().iterator();
        used > capacity && all.hasNext(); ) {
      dropPages(all.next());
    }
    for (Iterator<CachedColumn> all = byLastUse.values().iterator();
        used > capacity && all.hasNext(); ) {
      forget(all.next());
      all.remove();
    }
  }

  /** Returns whether a page of this size is likely to be kept, and so needs an array of its own. */
  synchronized boolean makeRoom(CachedColumn column, CachedColumn.Pages pages, long bytes) {
    if (!column.resident || column.pages != pages) {
      return false;
    }
    long now = System.nanoTime();
    column.lastUse = now;
    if (used + bytes > capacity && now - nextIdleSearch >= 0) {
      for (Iterator<CachedColumn> all = byLastUse.values().iterator();
          used + bytes > capacity && all.hasNext(); ) {
        CachedColumn other = all.next();
        if (now - other.lastUse > IDLE_NANOS) {
          forget(other);
          all.remove();
        }
      }
      nextIdleSearch = used + bytes > capacity ? now + IDLE_NANOS / 10 : now;
    }
    return used + bytes <= capacity;
  }

  synchronized void keep(
      CachedColumn column, CachedColumn.Pages pages, int page, Object content, long bytes) {
    if (makeRoom(column, pages, bytes) && pages.put(page, content)) {
      column.pageBytes += bytes;
      used += bytes;
    }
  }

  public synchronized void clear() {
    for (CachedColumn column : byLastUse.values()) {
      forget(column);
    }
    byLastUse.clear();
  }

  private void forget(CachedColumn column) {
    dropPages(column);
    used -= column.summaryBytes;
    column.resident = false;
  }

  /** Open columns go on with the pages that they have, since they may hold no file. */
  private void dropPages(CachedColumn column) {
    if (column.pageBytes > 0) {
      used -= column.pageBytes;
      column.pageBytes = 0;
      column.pages = column.noPages();
    }
  }
}
