package dev.daybook.query.internal.run.scan;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.evaluate.Evaluator;
import dev.daybook.query.internal.physical.plan.ScanShape;
import dev.daybook.query.internal.physical.plan.TotalsRequest;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.Source;
import dev.daybook.storage.contract.Cache;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.Totals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A scan. It first gives what it can from totals, and then opens files for the rows left. */
public final class TableScan implements Source {
  /** Takes the summaries of one segment. */
  public interface SummarySink {
    /**
     * Takes rows that will not be scanned.
     *
     * @param values the outputs that were to be described, by their positions
     * @param totals the totals of the outputs that were asked for, by their positions
     */
    void add(List<Summary> summaries, IntFunction<Vector> values, IntFunction<Totals> totals);
  }

  private static final long MOST_SHARED_TEXT_BYTES = 64 << 20;

  private final ScanShape shape;
  private final Execution execution;
  private final List<SegmentScan> segments = new ArrayList<>();
  private final ScanCounts counts = new ScanCounts();
  private List<ScanPart> parts = List.of();
  private final @Nullable Cutoff cutoff;
  private final boolean isAsPlanned;

  private TableScan(
      ScanShape shape, boolean isAsPlanned, @Nullable Cutoff cutoff, Execution execution) {
    this.shape = shape;
    this.isAsPlanned = isAsPlanned;
    this.cutoff = cutoff;
    this.execution = execution;
    DayPruner picker = new DayPruner(shape);
    List<Segment> all = shape.table().segments();
    for (int number = 0; number < all.size(); number++) {
      Segment segment = all.get(number);
      counts.stored += segment.rowCount();
      DayRanges dayRanges = picker.pick(segment.days());
      if (dayRanges.count() > 0) {
        segments.add(new SegmentScan(segment, number, dayRanges, shape, execution));
      }
    }
    counts.onWantedDays = estimatedRows();
  }

  public static TableScan of(ScanShape shape, @Nullable Cutoff cutoff, Execution execution) {
    try {
      return new TableScan(shape, true, cutoff, execution);
    } catch (DaybookException e) {
      if (e.kind() != DaybookException.Kind.BAD_VALUE) {
        throw e;
      }
      // An expression failed on some day, but the other filters may keep every row of that day from
      // it.
      return new TableScan(shape.rowByRow(), false, cutoff, execution);
    }
  }

  /** Hands over as many rows as it can in summary, and leaves only the others to be read. */
  public void summarize(TotalsRequest request, SummarySink sink) {
    // A join's keys may have added a filter since the request was made.
    List<Symbol> keys = request.keyColumns(shape);
    if (!isAsPlanned || !request.canBeKeptBy(keys, shape)) {
      return;
    }
    MonthSummaries byMonth = keys.isEmpty() ? null : new MonthSummaries(shape, request, keys);
    for (SegmentScan segment : segments) {
      if (byMonth == null) {
        summarizeDays(segment, request.totalled(), sink);
      } else {
        byMonth.summarize(segment, sink);
      }
    }
    counts.fromTotals = counts.onWantedDays - estimatedRows();
  }

  /** Opens every file that the remaining rows need, so that no later commit can take one away. */
  public void openColumns() {
    Set<Symbol> read = shape.storedColumnsRead();
    if (cutoff != null) {
      read.add(cutoff.column);
    }
    segments.removeIf(segment -> segment.rows().length() == 0);
    for (int column = 0; column < shape.rowIdColumn(); column++) {
      if (read.contains(shape.layout().get(column))) {
        for (SegmentScan segment : segments) {
          segment.open(column);
        }
      }
    }
    parts = ScanPart.split(segments);
  }

  private void summarizeDays(SegmentScan segment, Set<Integer> totalled, SummarySink sink) {
    Map<Integer, Totals> totals = new HashMap<>();
    for (int output : totalled) {
      Totals stored = segment.segment.totals(shape.storedColumnOf(output));
      if (stored == null) {
        return;
      }
      totals.put(output, stored);
    }
    sink.add(
        totalled.isEmpty() ? segment.takeCounts() : segment.takeSpans(),
        output ->
            Evaluator.of(shape.values().get(output), shape.dayLayout())
                .evaluate(segment.dayRanges.dayValues()),
        output -> requireNonNull(totals.get(output)));
  }

  /**
   * Gives each text output one dictionary for all segments, where the rows to read repay merging
   * them.
   */
  public void shareDictionaries(Cache cache) {
    for (int output = 0; output < shape.values().size() && segments.size() > 1; output++) {
      if (shape.storedColumnOf(output) >= 0
          && shape.values().get(output).type().equals(DataType.STRING)) {
        shareDictionary(shape.storedColumnOf(output), cache);
      }
    }
  }

  /** Says what has become of the table's rows so far. */
  public String report() {
    return counts.toString();
  }

  @Override
  public int parts() {
    return parts.size();
  }

  @Override
  public long estimatedRows() {
    long rows = 0;
    for (SegmentScan segment : segments) {
      rows += segment.rows().length();
    }
    return rows;
  }

  @Override
  public boolean isRepeatable() {
    return true;
  }

  @Override
  public Reader newReader() {
    return new ScanReader(shape, parts, cutoff, counts, execution);
  }

  private void shareDictionary(int column, Cache cache) {
    List<SegmentScan> coded = new ArrayList<>();
    List<Dictionary> dictionaries = new ArrayList<>();
    long texts = 0;
    long bytes = 0;
    for (SegmentScan segment : segments) {
      Dictionary dictionary = segment.column(column).dictionary();
      if (dictionary != null && dictionary.size() > 0) {
        coded.add(segment);
        dictionaries.add(dictionary);
        texts += dictionary.size();
        bytes += dictionary.retainedBytes();
        segment.column(column).releaseDictionary();
        if (!execution.memory().mayKeepDictionaries(bytes)) {
          return;
        }
      }
    }
    if (coded.size() > 1
        && texts <= 2 * estimatedRows()
        && bytes <= Math.max(MOST_SHARED_TEXT_BYTES, estimatedRows())
        && execution.memory().keepDictionaries(bytes)) {
      List<SharedDictionary.Recoding> recodings = SharedDictionary.of(dictionaries, cache);
      for (int i = 0; i < coded.size(); i++) {
        coded.get(i).recodings[column] = recodings.get(i);
      }
    }
  }
}
