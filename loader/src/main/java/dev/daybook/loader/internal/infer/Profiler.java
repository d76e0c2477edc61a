package dev.daybook.loader.internal.infer;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.core.spelling.CalendarWords;
import dev.daybook.core.spelling.TimeFormat;
import dev.daybook.core.work.Workers;
import dev.daybook.loader.internal.option.LoadOptions;
import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.source.ExcludedRows;
import dev.daybook.loader.internal.source.MissingWords;
import dev.daybook.loader.internal.source.ParallelPass;
import dev.daybook.loader.internal.source.Pass;
import dev.daybook.loader.internal.source.RowHandler;
import dev.daybook.loader.internal.source.Rows;
import dev.daybook.loader.internal.source.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The profile of every column of a load: at first from the heads of some files, and on request from
 * all rows.
 */
public final class Profiler {
  private static final int SAMPLE_BYTES = 1 << 17;
  private static final int SAMPLED_FILES = 64;
  private static final int PIECE_BYTES = 1 << 20;

  private final List<Source> sources;
  private final List<InputColumn> columns;
  private final @Nullable TimeFormat sharedFormat;
  private final MissingWords nullWords;
  private final CalendarWords calendarWords;
  private final ExcludedRows excluded = new ExcludedRows();
  private final ColumnProfile[] profile;
  private boolean complete = true;

  /**
   * Looks at the first rows of each file or, if there are many, of some from the first to the last.
   */
  public Profiler(
      List<Source> sources,
      List<InputColumn> columns,
      @Nullable TimeFormat sharedFormat,
      MissingWords nullWords,
      CalendarWords calendarWords,
      Cancellation cancellation) {
    this.sources = sources;
    this.columns = columns;
    this.sharedFormat = sharedFormat;
    this.nullWords = nullWords;
    this.calendarWords = calendarWords;
    profile = new ColumnProfile[columns.size()];
    Arrays.setAll(profile, column -> new ColumnProfile());
    List<Integer> unsettled = unsettledColumns();
    int sampled = Math.min(SAMPLED_FILES, sources.size());
    for (int sample = 0; sample < sampled; sample++) {
      int file = sample * (sources.size() - 1) / Math.max(1, sampled - 1);
      cancellation.check();
      List<Integer> wanted = file == 0 && !hasTypedDates() ? withTypedText(unsettled) : unsettled;
      if (wanted.isEmpty()) {
        break;
      }
      Inspection inspection = new Inspection(file, wanted);
      try (Pass pass = sources.get(file).open(positions(file, wanted), SAMPLE_BYTES)) {
        Pass.Reader reader = pass.newReader();
        if (reader.claim() != Pass.END) {
          reader.read(inspection);
        }
        complete &= pass.isExhausted() && sampled == sources.size();
      }
      inspection.handIn();
    }
  }

  /** Returns whether every row that matters has been looked at. */
  public boolean isComplete() {
    return complete;
  }

  /**
   * Looks at every row that is not excluded, except in the columns that are text whatever follows.
   */
  public void finish(Workers workers, Cancellation cancellation) {
    List<Integer> wanted = unsettledColumns();
    ColumnProfile[] earlier = profile.clone();
    wanted.forEach(column -> profile[column] = new ColumnProfile());
    for (int file = 0; file < sources.size() && !wanted.isEmpty(); file++) {
      int number = file;
      List<Inspection> inspections = Collections.synchronizedList(new ArrayList<>());
      try (Pass pass = sources.get(file).open(positions(file, wanted), PIECE_BYTES)) {
        ParallelPass.run(
            pass,
            workers,
            cancellation,
            () -> {
              Inspection inspection = new Inspection(number, wanted);
              inspections.add(inspection);
              return (piece, reader) -> reader.read(inspection);
            });
      }
      inspections.forEach(Inspection::handIn);
    }
    if (excluded.count() > 0) {
      wanted.forEach(column -> profile[column] = profile[column].after(earlier[column]));
    }
    complete = true;
  }

  /** Returns the rows that {@link #finish} passes over, to which a load adds. */
  public ExcludedRows excluded() {
    return excluded;
  }

  /**
   * Returns the options that would make null every word found among numbers and dates, or nothing
   * if there is no such word. They repeat the words that are null already, since a new list
   * replaces the table's.
   */
  public String nullOptions() {
    Set<String> words = new TreeSet<>();
    for (int index = 0; index < columns.size(); index++) {
      if (wordsAreStrays(columns.get(index), profile[index])) {
        words.addAll(profile[index].words.values);
      }
    }
    // A message cannot show a line break in a form that a shell would give back.
    return words.isEmpty()
            || words.stream().flatMapToInt(String::chars).anyMatch(Character::isISOControl)
        ? ""
        : Stream.concat(nullWords.words().stream(), words.stream())
            .map(
                word ->
                    (word.startsWith("-") && word.length() > 1 ? "--null=" : "--null ")
                        + LoadOptions.shellWord(word))
            .collect(Collectors.joining(" "));
  }

  private static boolean wordsAreStrays(InputColumn column, ColumnProfile found) {
    DataType wanted = column.wantedType();
    if (wanted != null) {
      return (wanted.isNumber() || wanted.isTemporal()) && !found.words.truncated;
    }
    return !found.words.truncated
        && (column.format() != null
            || column.datesRows()
            || found.isMost(found.dates)
            || found.isDatesAmongWords()
            || (found.isMost(found.numbers) && found.unread.count == 0 && !column.markedText()));
  }

  /** Returns whether a file or the table already gives a column the type of dates. */
  boolean hasTypedDates() {
    return columns.stream()
        .flatMap(column -> Stream.of(column.ownType(), column.wantedType()))
        .anyMatch(type -> type != null && type.isTemporal());
  }

  CalendarWords calendarWords() {
    return calendarWords;
  }

  public List<InputColumn> columns() {
    return columns;
  }

  ColumnProfile profile(int column) {
    return profile[column];
  }

  boolean suggestsDecimalComma() {
    return sources.stream().anyMatch(Source::suggestsDecimalComma);
  }

  private List<Integer> unsettledColumns() {
    List<Integer> wanted = new ArrayList<>();
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index).ownType() == null
          && !isSettledText(columns.get(index), profile[index])) {
        wanted.add(index);
      }
    }
    return wanted;
  }

  /** A few words among numbers may all be in excluded rows, and a message should name them all. */
  private boolean isSettledText(InputColumn column, ColumnProfile found) {
    return Inference.isSurelyText(column, found)
        && (column.wantedType() != null
            || (!found.isMost(found.numbers)
                && found.words.count + found.unread.count > excluded.count()));
  }

  /** Adds the new columns that a file types as text, among which its dates may be. */
  private List<Integer> withTypedText(List<Integer> unsettled) {
    return IntStream.range(0, columns.size())
        .filter(
            index ->
                unsettled.contains(index)
                    || (DataType.STRING.equals(columns.get(index).ownType())
                        && columns.get(index).wantedType() == null))
        .boxed()
        .toList();
  }

  private BitSet positions(int file, List<Integer> wanted) {
    return InputColumn.positionsIn(file, wanted.stream().map(columns::get).toList());
  }

  /** One thread's look at one file. Bad rows are left for the load itself to report. */
  private final class Inspection implements RowHandler {
    private final int file;
    private final Map<Integer, CellInspector> inspectors = new LinkedHashMap<>();

    Inspection(int file, List<Integer> wanted) {
      this.file = file;
      for (int index : wanted) {
        InputColumn column = columns.get(index);
        if (column.positions().get(file) != InputColumn.ABSENT) {
          inspectors.put(
              index,
              new CellInspector(
                  column,
                  sources.get(file),
                  file,
                  FormatProbe.readersFor(column, sharedFormat, calendarWords),
                  calendarWords));
        }
      }
    }

    @Override
    public void rows(Rows rows) {
      BitSet passedOver = excluded.among(file, rows);
      inspectors.forEach(
          (index, inspector) -> {
            if (columns.get(index).ownType() != null && inspector.profile.values > 0) {
              return;
            }
            Cells cells = rows.cells(columns.get(index).positions().get(file));
            nullWords.erase(cells, rows.size());
            passedOver.stream().forEach(row -> cells.ends[row] = cells.starts[row]);
            inspector.inspect(cells, rows);
          });
    }

    @Override
    public void badRow(BadRow row) {}

    void handIn() {
      inspectors.forEach((index, inspector) -> profile[index].addAll(inspector.profile));
    }
  }
}
