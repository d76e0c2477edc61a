package dev.daybook.storage.internal.merge;

import dev.daybook.DataType;
import dev.daybook.core.work.MemoryPool;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.internal.encoding.LookupEncoder;

/**
 * How the memory of one load or merge is shared out.
 *
 * @param memory its share of the heap, which shrinks while others are at work
 * @param threads the threads that work at once
 * @param segmentRows the rows above which a merge makes more than one segment
 */
public record WriteBudget(MemoryPool.Share memory, int threads, int segmentRows) {
  /** The most segments that one merge reads at once, each with a file and a dictionary open. */
  public static final int FAN_IN = 32;

  private static final int SEGMENT_ROWS = 1 << 24;
  private static final int MAX_LOG_BYTES = 1 << 20;
  private static final int LEAST_SHARED_LOG_BYTES = 32 << 10;
  private static final int MAX_INLINE_BYTES = 32 << 20;
  private static final int MAX_RUN_ROWS = 1 << 16;
  private static final int MIN_RUN_ROWS = 256;
  private static final int MAX_LOOKUP_KEYS = 1 << 20;
  private static final int LEAST_COLUMN_TEXT_BYTES = 32 << 10;
  private static final int BYTES_A_LOOKUP_KEY = 64;
  private static final long MAX_DICTIONARY_BYTES = 256 << 20;

  public WriteBudget(long memoryBytes, int threads) {
    this(memoryBytes, threads, SEGMENT_ROWS);
  }

  public WriteBudget(long memoryBytes, int threads, int segmentRows) {
    this(MemoryPool.alone(memoryBytes), threads, segmentRows);
  }

  public WriteBudget within(MemoryPool.Share share) {
    return new WriteBudget(share, threads, segmentRows);
  }

  /** Returns the heap that it may fill now. */
  public long memoryBytes() {
    return memory.allowance();
  }

  /** Returns the rows that a thread gathers before it sorts and packs them. */
  public int runRows(int columns) {
    long rows = memoryBytes() / 8 / threads / (9L * columns);
    return (int) Math.max(MIN_RUN_ROWS, Math.min(MAX_RUN_ROWS, rows));
  }

  /** Returns the bytes of distinct texts that a thread remembers while it gathers rows. */
  public long bufferTextBytes() {
    return Math.min(MAX_DICTIONARY_BYTES, memoryBytes() / 8 / threads);
  }

  /** Returns the bytes of sorted runs at which they are spilled. */
  public long spillBytes() {
    return memoryBytes() / 5 * 2;
  }

  /** Returns the bytes of sorted runs at which threads wait for a spill to end. */
  public long heldBytes() {
    return memoryBytes() / 5 * 3;
  }

  /**
   * Returns the most memory for building a dictionary. Spills get less, as many are read at once.
   */
  long dictionaryBytes(boolean temporary) {
    return Math.min(MAX_DICTIONARY_BYTES, memoryBytes() / (temporary ? 16 : 4) / threads);
  }

  /** Returns the bytes of text that a scan of all columns can hold for each text column. */
  long columnTextBytes(TableSchema schema) {
    long columns =
        schema.columns().stream().filter(column -> column.type().equals(DataType.STRING)).count();
    return Math.max(LEAST_COLUMN_TEXT_BYTES, memory.limit() / 4 / Math.max(1, columns));
  }

  /** Returns the bytes of text that are gathered to be compressed at once. */
  long plainTextBytes() {
    return memoryBytes() / 16;
  }

  /** Returns the bytes for the first rows of all columns, in which dependencies are looked for. */
  long sampleBytes() {
    return memoryBytes() / 4;
  }

  /** Returns the most keys that a lookup may have in a segment of some rows. */
  int lookupKeys(int rows) {
    long affordable = memoryBytes() / 4 / threads / BYTES_A_LOOKUP_KEY;
    return (int) Math.min(MAX_LOOKUP_KEYS, Math.min(affordable, rows / LookupEncoder.ROWS_A_KEY));
  }

  /** Returns the bytes of a key index that are sorted at once. */
  long keyIndexBytes() {
    return memoryBytes() / 4;
  }

  /** Returns the bytes of small commits at which they are folded into segments. */
  public long logBytes(long memoryPerStore) {
    long affordable = Math.max(LEAST_SHARED_LOG_BYTES, memoryPerStore / 16);
    return Math.min(Math.min(MAX_LOG_BYTES, affordable), memory.limit() / 16);
  }

  /** Returns the bytes of inline rows that a transaction of many statements may gather. */
  public long inlineRoom(long memoryPerStore) {
    return Math.min(MAX_INLINE_BYTES, Math.min(memoryPerStore, memory.limit()) / 8);
  }

  int planPieces() {
    return (int) Math.max(1 << 16, Math.min(1 << 23, memoryBytes() / 256));
  }
}
