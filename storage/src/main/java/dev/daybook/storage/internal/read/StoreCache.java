package dev.daybook.storage.internal.read;

import dev.daybook.storage.contract.Cache;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what was read from column files, up to a number of bytes of its own and within a budget
 * that all stores share. Files never change and their names are never used again, so nothing here
 * goes stale.
 *
 * <p>Blocks only take the place of blocks that have lain idle for a while. A scan larger than the
 * cache therefore keeps its start here and streams the rest, and does not push out what it needs
 * next.
 */
public final class StoreCache implements Cache {
  private static final long IDLE_NANOS = 10_000_000_000L;

  /** Only a block of one huge text is larger, and its reader needs the heap for copies of it. */
  private static final long MOST_PAGE_BYTES = 4 << 20;

  private final CacheBudget shared;
  private final LinkedHashMap<Object, CacheEntry> byLastUse = new LinkedHashMap<>(16, 0.75f, true);
  private long capacity;
  private long used;
  private long lastUse = System.nanoTime();
  private long nextIdleSearch = lastUse;

  /** What may go to make room. */
  private enum Eviction {
    PAGES,
    IDLE_ENTRIES,
    ENTRIES
  }

  /** Creates a cache that shares nothing. */
  public StoreCache(long capacity) {
    this(capacity, new CacheBudget(capacity));
  }

  public StoreCache(long capacity, CacheBudget shared) {
    this.capacity = capacity;
    this.shared = shared;
    synchronized (shared) {
      shared.caches.add(this);
    }
  }

  private static final class Built extends CacheEntry {
    final Object value;

    Built(Object value) {
      this.value = value;
    }
  }

  @Override
  @SuppressWarnings("unchecked") // A key stands for values of one class.
  public <T> T get(Object key, Supplier<T> build, ToLongFunction<T> retainedBytes) {
    Built known = (Built) find(key);
    T value = known == null ? build.get() : (T) known.value;
    long bytes = retainedBytes.applyAsLong(value);
    synchronized (shared) {
      if (known != null) {
        charge(known, bytes - known.summaryBytes);
      } else if (bytes <= Math.min(capacity, shared.capacity) / 2) {
        return (T) ((Built) add(key, new Built(value), bytes)).value;
      }
    }
    return value;
  }

  @Nullable CacheEntry find(Object key) {
    synchronized (shared) {
      CacheEntry entry = byLastUse.get(key);
      if (entry != null) {
        touch(entry);
      }
      return entry;
    }
  }

  /** Returns the entry that all users of the key share, which is this one unless it lost a race. */
  CacheEntry add(Object key, CacheEntry entry, long bytes) {
    synchronized (shared) {
      CacheEntry earlier = byLastUse.putIfAbsent(key, entry);
      if (earlier != null) {
        return earlier;
      }
      touch(entry);
      entry.resident = true;
      charge(entry, bytes);
      return entry;
    }
  }

  /** Counts an index, a dictionary, totals or null rows. These cost more to read than blocks do. */
  void charge(CacheEntry column, long bytes) {
    synchronized (shared) {
      if (column.resident) {
        column.summaryBytes += bytes;
        count(bytes);
        if (!hasRoom(0)) {
          evict(Eviction.PAGES, 0);
          evict(Eviction.ENTRIES, 0);
        }
      } else {
        column.dropSummaries();
      }
    }
  }

  /** Returns whether a page of this size is likely to be kept, and so needs an array of its own. */
  boolean makeRoom(CachedColumn column, CachedColumn.Pages pages, long bytes) {
    synchronized (shared) {
      if (!column.resident || column.pages != pages || bytes > MOST_PAGE_BYTES) {
        return false;
      }
      touch(column);
      if (!hasRoom(bytes) && lastUse - nextIdleSearch >= 0) {
        evict(Eviction.IDLE_ENTRIES, bytes);
        nextIdleSearch = hasRoom(bytes) ? lastUse : lastUse + IDLE_NANOS / 10;
      }
      return hasRoom(bytes);
    }
  }

  void keep(CachedColumn column, CachedColumn.Pages pages, int page, Object content, long bytes) {
    synchronized (shared) {
      if (makeRoom(column, pages, bytes) && pages.put(page, content)) {
        column.pageBytes += bytes;
        count(bytes);
      }
    }
  }

  /** Gives all that it holds back to the budget, and keeps nothing from now on. */
  public void close() {
    synchronized (shared) {
      capacity = 0;
      shrink(Eviction.ENTRIES, -1);
      shared.caches.remove(this);
    }
  }

  private void touch(CacheEntry entry) {
    lastUse = System.nanoTime();
    entry.lastUse = lastUse;
  }

  private void count(long bytes) {
    used += bytes;
    shared.used += bytes;
  }

  private boolean hasRoom(long bytes) {
    return used + bytes <= capacity && shared.used + bytes <= shared.capacity;
  }

  /** Frees room in this store's own bytes, and then in the stores that were used longest ago. */
  private void evict(Eviction eviction, long room) {
    shrink(eviction, capacity - room);
    if (shared.used + room > shared.capacity) {
      List<StoreCache> stores = new ArrayList<>(shared.caches);
      stores.sort(Comparator.comparingLong(store -> store.lastUse - lastUse));
      for (StoreCache store : stores) {
        store.shrink(eviction, store.used - (shared.used + room - shared.capacity));
      }
    }
  }

  private void shrink(Eviction eviction, long bytes) {
    if (used <= bytes) {
      return;
    }
    long now = System.nanoTime();
    for (Iterator<CacheEntry> all = byLastUse.values().iterator();
        used > bytes && all.hasNext(); ) {
      CacheEntry entry = all.next();
      if (capacity > 0 && entry.isPinned()) {
        continue;
      }
      if (eviction == Eviction.PAGES) {
        dropPages(entry);
      } else if (eviction == Eviction.ENTRIES || now - entry.lastUse > IDLE_NANOS) {
        dropPages(entry);
        count(-entry.summaryBytes);
        entry.resident = false;
        entry.dropSummaries();
        all.remove();
      }
    }
  }

  private void dropPages(CacheEntry column) {
    if (column.pageBytes > 0) {
      count(-column.pageBytes);
      column.pageBytes = 0;
      column.dropPages();
    }
  }
}
