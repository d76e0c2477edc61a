package dev.daybook.storage.internal.read;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.storage.contract.ColumnReader;
import dev.daybook.storage.contract.SegmentColumn;
import dev.daybook.storage.contract.Totals;
import dev.daybook.storage.internal.encoding.BitPacking;
import dev.daybook.storage.internal.encoding.BitPlanes;
import dev.daybook.storage.internal.encoding.Bitmaps;
import dev.daybook.storage.internal.encoding.BlockEncoding;
import dev.daybook.storage.internal.encoding.Bounds;
import dev.daybook.storage.internal.encoding.Lookup;
import dev.daybook.storage.internal.encoding.SortedTexts;
import dev.daybook.storage.internal.encoding.SymbolTable;
import dev.daybook.storage.internal.encoding.TextDecoder;
import dev.daybook.storage.internal.format1.DeflatedTexts;
import dev.daybook.storage.internal.format1.FormatOneColumn;
import dev.daybook.storage.internal.io.ByteSource;
import dev.daybook.storage.internal.io.Disk;
import dev.daybook.storage.internal.io.Failures;
import dev.daybook.storage.internal.segment.ColumnFile;
import dev.daybook.storage.internal.segment.ColumnIndex;
import dev.daybook.storage.internal.segment.ColumnInfo;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SpanTotals;
import dev.daybook.storage.internal.segment.StoreFiles;
import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BitSetUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * An open column file, in the type it was written in. One that is wholly cached holds no file, and
 * pins its entry instead. Any other holds no pages, so that what the cache evicts is really freed.
 */
public final class StoredColumn implements SegmentColumn {
  private static final int TOTALS_GROWTH = 8;
  private static final int TEXT_GROWTH = 8;

  private final DataType type;
  private final StoreCache cache;
  private final CachedColumn cached;
  private final CachedColumn.@Nullable Pages pinnedPages;
  private final ColumnIndex index;
  private final boolean hasDictionary;
  private final boolean wasFiltered;
  private final Disk.@Nullable Input input;
  private volatile @Nullable Dictionary dictionary;

  /** The column that this one is a lookup from. It is set before this one is shared. */
  private @Nullable StoredColumn key;

  private StoredColumn(
      DataType type,
      StoreCache cache,
      CachedColumn cached,
      CachedColumn.@Nullable Pages pinnedPages,
      Disk.@Nullable Input input) {
    this.type = type;
    this.cache = cache;
    this.cached = cached;
    this.pinnedPages = pinnedPages;
    this.index = cached.index;
    this.input = input;
    hasDictionary = index.has(ColumnIndex.DICTIONARY);
    wasFiltered = cached.filtered;
  }

  /** Opens a column of a segment, with the key column that it may need. */
  static StoredColumn open(
      StoreFiles files, StoreCache cache, SegmentInfo segment, int columnId, DataType type) {
    ColumnInfo info = requireNonNull(segment.columns().get(columnId));
    StoredColumn column = open(files, cache, segment.columnFile(columnId), type);
    try {
      column.key =
          info.isLookup()
              ? open(files, cache, segment.columnFile(info.keyId()), DataType.INT)
              : null;
      return column;
    } catch (RuntimeException | Error e) {
      column.close();
      throw e;
    }
  }

  /** Opens a column of whole numbers or of dictionary codes for one pass, as numbers. */
  public static SegmentColumn openKeys(StoreFiles files, ColumnFile file) {
    return open(files, new StoreCache(0), file, DataType.INT);
  }

  /** Opens a file whose vectors carry {@code type}, which has the same longs as the stored one. */
  static StoredColumn open(StoreFiles files, StoreCache cache, ColumnFile file, DataType type) {
    String name = file.name();
    CachedColumn cached = (CachedColumn) cache.find(name);
    if (cached != null) {
      CachedColumn.Pages pages = cached.pages;
      Dictionary dictionary = cached.dictionary;
      if (!pages.isComplete() || !cached.hasSummaries(dictionary)) {
        return new StoredColumn(type, cache, cached, null, files.open(name));
      }
      StoredColumn column = new StoredColumn(type, cache, cached, pages, null);
      column.dictionary = dictionary;
      cached.pinnedBy.add(column);
      return column;
    }
    Disk.Input input = files.open(name);
    try {
      ColumnIndex index =
          file.isOfFormatOne()
              ? FormatOneColumn.readIndex(input, files.resolve(name), file, type)
              : ColumnIndex.read(input, files.resolve(name), file);
      cached = (CachedColumn) cache.add(name, new CachedColumn(index), index.retainedBytes());
      return new StoredColumn(type, cache, cached, null, input);
    } catch (RuntimeException | Error e) {
      input.close();
      throw e;
    }
  }

  @Override
  public long min(int block) {
    return index.isPlainText() ? 0 : index.min(block);
  }

  @Override
  public long max(int block) {
    return index.isPlainText() ? Batch.ROWS - 1 : index.max(block);
  }

  @Override
  public boolean hasNulls(int block) {
    if (!index.isPlainText()) {
      return index.hasNulls(block);
    }
    boolean found = false;
    for (int stored = index.blockOf(block * Batch.ROWS);
        stored < index.blockCount() && index.firstRow(stored) / Batch.ROWS == block;
        stored++) {
      found |= index.hasNulls(stored);
    }
    return found;
  }

  @Override
  public int readEnd(int firstRow) {
    return index.isPlainText()
        ? index.firstRow(index.blockOf(firstRow) + 1)
        : SegmentColumn.super.readEnd(firstRow);
  }

  @Override
  public @Nullable Dictionary dictionary() {
    Dictionary known = dictionary;
    if (known == null && hasDictionary) {
      known = findDictionary();
      dictionary = known;
    }
    return known;
  }

  private Dictionary findDictionary() {
    synchronized (cached) {
      Dictionary found = cached.lastDictionary.get();
      if (found == null) {
        try {
          found = SortedTexts.read(readPart(index.placeOf(ColumnIndex.DICTIONARY)));
        } catch (RuntimeException e) {
          throw Failures.undecodable(index.file(), e);
        }
        cached.lastDictionary = new WeakReference<>(found);
        cached.dictionary = found;
        cache.charge(cached, found.retainedBytes());
      }
      return found;
    }
  }

  @Override
  public void releaseDictionary() {
    if (input != null) {
      dictionary = null;
    }
  }

  @Override
  public @Nullable Totals totals() {
    try {
      if (cached.totals == null && index.has(ColumnIndex.TOTALS)) {
        int part = index.placeOf(ColumnIndex.TOTALS);
        synchronized (cached) {
          if (cached.totals == null) {
            cached.totals = SpanTotals.read(readPart(part));
            cache.charge(cached, (long) TOTALS_GROWTH * index.length(part, part + 1));
          }
        }
      }
      return cached.totals;
    } catch (RuntimeException e) {
      throw Failures.undecodable(index.file(), e);
    }
  }

  LookupDecoder newLookupDecoder() {
    Lookup lookup = cached.lookup;
    if (lookup == null) {
      synchronized (cached) {
        lookup = cached.lookup;
        if (lookup == null) {
          lookup = Lookup.read(readPart(index.placeOf(ColumnIndex.LOOKUP)));
          cached.lookup = lookup;
          cache.charge(cached, lookup.retainedBytes());
        }
      }
    }
    StoredColumn keys = requireNonNull(key);
    return new LookupDecoder(lookup, new NumberReader(keys, keys.index, DataType.INT, true));
  }

  /** Returns a bit for each row up to the last null, set where the row is null. */
  long[] nullWords() {
    try {
      long[] words = cached.nullWords;
      if (words == null) {
        synchronized (cached) {
          words = cached.nullWords;
          if (words == null) {
            RoaringBitmap rows =
                Bitmaps.read(readPart(index.placeOf(ColumnIndex.NULLS)), index.file());
            ByteSource.require(
                Integer.compareUnsigned(rows.last(), index.firstRow(index.blockCount())) < 0);
            words = BitSetUtil.toLongArray(rows);
            cached.nullWords = words;
            cache.charge(cached, (long) Long.BYTES * words.length);
          }
        }
      }
      return words;
    } catch (RuntimeException e) {
      throw Failures.undecodable(index.file(), e);
    }
  }

  /**
   * Returns a page of numbers from the cache, or reads it there, or returns null if it has no room.
   */
  byte @Nullable [] cachedPage(int page) {
    CachedColumn.Pages pages = pages();
    byte[] bytes = (byte[]) pages.get(page);
    if (bytes == null && cache.makeRoom(cached, pages, pageLength(page))) {
      bytes = new byte[pageLength(page)];
      int first = page * CachedColumn.BLOCKS_IN_PAGE;
      if (isLookup()) {
        ResolvedPage.fill(
            index, first, pageEnd(page), new NumberReader(this, index, type, false), bytes);
      } else {
        readBlocks(first, pageEnd(page), bytes);
      }
      cache.keep(cached, pages, page, bytes, bytes.length);
    }
    return bytes;
  }

  /**
   * Returns the bit planes of a page, or null if they would not pay. Making them takes longer than
   * one filter, so they wait for a second scan that filters by the column, and need the cache.
   */
  @Nullable BitPlanes planes(int page) {
    if (!wasFiltered) {
      cached.filtered = true;
      return null;
    }
    CachedColumn.Pages pages = pages();
    BitPlanes planes = (BitPlanes) pages.get(pages.placeOfPlanes(page));
    return planes != null ? planes : makePlanes(pages, page);
  }

  private @Nullable BitPlanes makePlanes(CachedColumn.Pages pages, int page) {
    int first = page * CachedColumn.BLOCKS_IN_PAGE;
    int blocks = pageEnd(page) - first;
    Bounds bounds = Bounds.NONE;
    for (int block = first; block < first + blocks; block++) {
      bounds = bounds.union(new Bounds(index.min(block), index.max(block)));
    }
    long bytes = BitPlanes.bytesFor(bounds, blocks);
    if (!BitPlanes.suit(bounds) || !cache.makeRoom(cached, pages, bytes)) {
      return null;
    }
    BitPlanes planes = new BitPlanes(bounds, blocks);
    NumberReader reader = new NumberReader(this, index, type, true);
    long[] values = new long[Batch.ROWS];
    for (int block = first; block < first + blocks; block++) {
      reader.decode(index.firstRow(block), null, index.rowsIn(block), values);
      planes.set(block - first, values);
    }
    cache.keep(cached, pages, pages.placeOfPlanes(page), planes, bytes);
    return planes;
  }

  private CachedColumn.Pages pages() {
    return pinnedPages == null ? cached.pages : pinnedPages;
  }

  private int pageLength(int page) {
    int first = page * CachedColumn.BLOCKS_IN_PAGE;
    int end = pageEnd(page);
    return BitPacking.PADDING
        + (isLookup() ? ResolvedPage.length(index, first, end) : index.length(first, end));
  }

  boolean isLookup() {
    return key != null;
  }

  void readBlocks(int first, int end, byte[] into) {
    index.read(requireNonNull(input), first, end, into);
  }

  int pageEnd(int page) {
    return Math.min(index.blockCount(), (page + 1) * CachedColumn.BLOCKS_IN_PAGE);
  }

  /** Returns the texts of a block of a column that has no dictionary. */
  Dictionary texts(int block) {
    CachedColumn.Pages pages = pages();
    Dictionary texts = (Dictionary) pages.get(block);
    if (texts == null) {
      texts =
          switch (index.encoding(block)) {
            case SYMBOL_TEXT -> newTextDecoder(block).readAll();
            case PLAIN_TEXT -> TextDecoder.readPlain(readPart(block), index.rowsIn(block));
            default -> DeflatedTexts.read(readPart(block), index.rowsIn(block), index.file());
          };
      cache.keep(cached, pages, block, texts, texts.retainedBytes());
    }
    return texts;
  }

  /**
   * Returns whether a few texts of a block are best read alone. A block that is wanted again is
   * decoded whole, if the cache can keep it.
   */
  boolean readsAlone(int block) {
    CachedColumn.Pages pages = pages();
    if (index.encoding(block) != BlockEncoding.SYMBOL_TEXT || pages.get(block) != null) {
      return false;
    }
    boolean again = cached.glanced[block];
    cached.glanced[block] = true;
    return !again
        || !cache.makeRoom(cached, pages, (long) TEXT_GROWTH * index.length(block, block + 1));
  }

  TextDecoder newTextDecoder(int block) {
    return new TextDecoder(readPart(block), index.rowsIn(block), symbols());
  }

  private List<SymbolTable> symbols() {
    synchronized (cached) {
      List<SymbolTable> tables = cached.symbols;
      if (tables == null) {
        ByteSource part = readPart(index.placeOf(ColumnIndex.SYMBOLS));
        tables = part.nextList(() -> SymbolTable.read(part));
        cached.symbols = tables;
        cache.charge(cached, tables.stream().mapToLong(SymbolTable::retainedBytes).sum());
      }
      return tables;
    }
  }

  private ByteSource readPart(int part) {
    return index.read(requireNonNull(input), part);
  }

  @Override
  public ColumnReader newReader() {
    return index.isPlainText()
        ? new PlainTextReader(this, index)
        : new NumberReader(this, index, type, true);
  }

  @Override
  public void close() {
    if (input != null) {
      input.close();
    } else {
      cached.pinnedBy.remove(this);
    }
    if (key != null) {
      key.close();
    }
  }
}
