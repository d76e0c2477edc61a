package dev.daybook.storage.internal.merge;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.TextInterner;
import dev.daybook.storage.internal.encoding.TextSorter;
import dev.daybook.storage.internal.segment.ColumnFileWriter;
import dev.daybook.storage.internal.segment.ColumnInfo;
import org.jspecify.annotations.Nullable;

/**
 * The sorted dictionary of a new segment's column, with just the texts that its rows use, and the
 * translation of each source's codes into it.
 */
final class MergedDictionary {
  /** How many rows without a dictionary pass between two judgements of them. */
  private static final int SAMPLE_ROWS = 16 * Batch.ROWS;

  private final PlannedColumn column;
  private final SourceCodes codes;
  private final PlannedColumn.@Nullable PieceVisitor plainCoder;
  private final TextInterner texts = new TextInterner();
  private long maxBytes;
  private int sampledRows;
  private int sampledNew;
  private int[] order = {};

  /** The rank of each of the {@link #codes}, then of each of the {@link #texts}. */
  private int[] ranks = {};

  MergedDictionary(PlannedColumn column, int[] rowsBySource) {
    this.column = column;
    codes = new SourceCodes(column, rowsBySource);
    plainCoder = codes.hasPlainSource() ? this::codePlainTexts : null;
  }

  /** Finds and sorts the texts. Returns false if they mostly differ, or pass {@code maxBytes}. */
  boolean build(int rows, long maxBytes, long shareBytes) {
    this.maxBytes = maxBytes;
    while ((codes.hasPlainSource() || !codes.areAllUsed()) && column.nextBlock(plainCoder)) {
      codes.use(column.values, column.nulls, column.size());
      if (texts.retainedBytes() > maxBytes || looksHopeless()) {
        return false;
      }
    }
    int[] merged = codes.internInto(texts, maxBytes);
    if (merged == null || DictionaryPolicy.isBetterPlain(texts.snapshot(), rows, shareBytes)) {
      return false;
    }
    order = TextSorter.order(texts.snapshot());
    ranks = new int[merged.length + order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[merged.length + order[rank]] = rank;
    }
    for (int code = 0; code < merged.length; code++) {
      ranks[code] = ranks[merged.length + merged[code]];
    }
    this.maxBytes = Long.MAX_VALUE;
    return true;
  }

  /** Gives the rows of a source that has no dictionary codes after those of the other sources. */
  private void codePlainTexts(int source, int from, int to) {
    if (!codes.isPlain(source)) {
      return;
    }
    Dictionary sourceTexts = column.cursor(source).texts();
    int before = texts.size();
    for (int row = from; row < to; row++) {
      if (!column.nulls[row]) {
        // Past its memory, the dictionary is given up at the end of this block.
        column.values[row] =
            (long) codes.size()
                + (texts.retainedBytes() > maxBytes
                    ? 0
                    : texts.intern(sourceTexts, (int) column.values[row]));
      }
    }
    sampledRows += to - from;
    sampledNew += texts.size() - before;
  }

  private boolean looksHopeless() {
    if (sampledRows < SAMPLE_ROWS) {
      return false;
    }
    boolean hopeless = DictionaryPolicy.isHopeless(texts.snapshot(), sampledNew, sampledRows);
    sampledRows = 0;
    sampledNew = 0;
    return hopeless;
  }

  /** Writes the whole column, once {@link #build} has succeeded. */
  ColumnInfo write(ColumnFileWriter writer) {
    column.rewind();
    while (column.nextBlock(plainCoder)) {
      translate(column.values, column.nulls, column.size());
      writer.addBlock(column.values, column.nullsIfAny(), column.size());
    }
    return writer.finish(texts.snapshot(), order);
  }

  private void translate(long[] values, boolean[] nulls, int count) {
    for (int row = 0; row < count; row++) {
      values[row] = nulls[row] ? 0 : ranks[(int) values[row]];
    }
  }
}
