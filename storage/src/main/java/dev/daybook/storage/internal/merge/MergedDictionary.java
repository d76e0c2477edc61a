package dev.daybook.storage.internal.merge;

import static java.util.Objects.requireNonNull;

import dev.daybook.storage.internal.batch.Batch;
import dev.daybook.storage.internal.batch.Dictionary;
import dev.daybook.storage.internal.batch.TextInterner;
import dev.daybook.storage.internal.encoding.SortedTexts;
import dev.daybook.storage.internal.segment.ColumnFileWriter;
import dev.daybook.storage.internal.segment.ColumnInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sorted dictionary of a new segment's column, with just the texts that its rows use, and the
 * translation of each source's codes into it.
 */
final class MergedDictionary {
  private static final int UNSEEN = -1;

  /** How many rows without a dictionary pass between two judgements of them. */
  private static final int SAMPLE_ROWS = 16 * Batch.ROWS;

  private final PlannedColumn column;
  private final TextInterner texts = new TextInterner();

  /** By source; null for one with no dictionary. Sources of one lineage share an array. */
  private final int[] @Nullable [] translations;

  private final List<int[]> distinctTranslations = new ArrayList<>();
  private long unseenCodes;
  private boolean hasPlainSource;
  private int sampledRows;
  private int sampledNew;
  private int[] order = {};
  private int[] ranks = {};

  MergedDictionary(PlannedColumn column, int[] rowsBySource) {
    this.column = column;
    Map<Object, Integer> sizes = new HashMap<>();
    Object[] lineages = new Object[rowsBySource.length];
    for (int source = 0; source < lineages.length; source++) {
      if (rowsBySource[source] > 0) {
        Dictionary dictionary = column.cursor(source).dictionary();
        if (dictionary == null) {
          hasPlainSource = true;
        } else {
          lineages[source] = requireNonNull(dictionary.lineage());
          sizes.put(
              lineages[source],
              Math.max(dictionary.size(), sizes.getOrDefault(lineages[source], 0)));
        }
      }
    }
    Map<Object, int[]> byLineage = new HashMap<>();
    for (Map.Entry<Object, Integer> lineage : sizes.entrySet()) {
      int[] translation = new int[lineage.getValue()];
      Arrays.fill(translation, UNSEEN);
      byLineage.put(lineage.getKey(), translation);
      distinctTranslations.add(translation);
      unseenCodes += translation.length;
    }
    translations = new int[lineages.length][];
    for (int source = 0; source < lineages.length; source++) {
      translations[source] = byLineage.get(lineages[source]);
    }
  }

  /** Finds and sorts the texts. Returns false if they mostly differ, or pass {@code maxBytes}. */
  boolean build(int rows, long maxBytes) {
    PlannedColumn.PieceVisitor collector = this::collect;
    while ((hasPlainSource || unseenCodes > 0) && column.nextBlock(collector)) {
      if (texts.retainedBytes() > maxBytes || looksHopeless()) {
        return false;
      }
    }
    if (Repetition.mostlyDiffer(texts.size(), rows)) {
      return false;
    }
    order = SortedTexts.order(texts.snapshot());
    ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    for (int[] translation : distinctTranslations) {
      for (int code = 0; code < translation.length; code++) {
        translation[code] = translation[code] == UNSEEN ? UNSEEN : ranks[translation[code]];
      }
    }
    return true;
  }

  private void collect(int source, int from, int to) {
    int[] translation = translations[source];
    Dictionary sourceTexts = column.cursor(source).texts();
    long[] codes = column.values;
    boolean[] nulls = column.nulls;
    int before = texts.size();
    for (int row = from; row < to; row++) {
      int code = (int) codes[row];
      if (!nulls[row] && (translation == null || translation[code] == UNSEEN)) {
        int merged = texts.intern(sourceTexts, code);
        if (translation != null) {
          translation[code] = merged;
          unseenCodes--;
        }
      }
    }
    if (translation == null) {
      sampledRows += to - from;
      sampledNew += texts.size() - before;
    }
  }

  private boolean looksHopeless() {
    if (sampledRows < SAMPLE_ROWS) {
      return false;
    }
    boolean hopeless = Repetition.isHopeless(texts.snapshot(), sampledNew, sampledRows);
    sampledRows = 0;
    sampledNew = 0;
    return hopeless;
  }

  /** Writes the whole column, once {@link #build} has succeeded. */
  ColumnInfo write(ColumnFileWriter writer) {
    PlannedColumn.PieceVisitor translator = this::translate;
    column.rewind();
    while (column.nextBlock(translator)) {
      writer.addBlock(column.values, column.nullsIfAny(), column.size());
    }
    return writer.finish(texts.snapshot(), order);
  }

  private void translate(int source, int from, int to) {
    int[] translation = translations[source];
    long[] codes = column.values;
    boolean[] nulls = column.nulls;
    if (translation == null) {
      Dictionary sourceTexts = column.cursor(source).texts();
      for (int row = from; row < to; row++) {
        codes[row] = nulls[row] ? 0 : ranks[texts.find(sourceTexts, (int) codes[row])];
      }
    } else {
      for (int row = from; row < to; row++) {
        codes[row] = nulls[row] ? 0 : translation[(int) codes[row]];
      }
    }
  }
}
