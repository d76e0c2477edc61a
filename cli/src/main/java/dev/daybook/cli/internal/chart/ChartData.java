package dev.daybook.cli.internal.chart;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.cli.internal.terminal.Amounts;
import dev.daybook.cli.internal.terminal.ScreenText;
import dev.daybook.core.value.Names;
import dev.daybook.query.contract.output.Rows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A small result, split into the columns that label a row and the numbers that are drawn.
 *
 * <p>Unless the options say otherwise, every column that is no number is a label, and so is one
 * that numbers years, months and the like. Further whole numbers, such as an employee's id, become
 * labels from the left until no two rows share their labels.
 */
final class ChartData {
  /** Sums and ranges of larger numbers may be more than a double holds. */
  private static final double LARGEST = 1e300;

  private static final int MOST_BYTES = 32_000_000;

  private final List<Column> columns;
  private final List<List<@Nullable Object>> rows;
  private final List<Integer> labels = new ArrayList<>();
  private final List<Integer> measures = new ArrayList<>();

  private final List<Integer> x;
  private final List<Integer> by;

  /** Reads a result of at most {@code limit} rows. */
  ChartData(Rows result, int limit, ChartOptions options) {
    this.columns = result.columns();
    this.x = named("--x", options.x());
    this.by = named("--by", options.by());
    List<Integer> y = named("--y", options.y());
    List<Integer> stated = Stream.of(x, y, by).flatMap(List::stream).toList();
    if (stated.stream().distinct().count() < stated.size()) {
      throw refusal("--x, --y and --by may name each column only once.");
    }
    this.rows = result.take(limit, MOST_BYTES);
    if (!result.take(1, MOST_BYTES).isEmpty()) {
      throw refusal(
          rows.size() == limit
              ? "A chart takes at most " + Amounts.count(limit, "row") + ". Add GROUP BY or LIMIT."
              : "A chart takes at most 32 MB of values. Select only the columns to draw.");
    }
    List<Integer> numbers = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      if (!y.contains(column)) {
        boolean isMeasure =
            isNumber(column) && !stated.contains(column) && period(column).isEmpty();
        (isMeasure ? numbers : labels).add(column);
      } else if (!isNumber(column)) {
        throw refusal("--y takes numbers, and " + names(List.of(column)) + " holds none.");
      }
    }
    if (numbers.isEmpty() && y.isEmpty()) {
      Integer lastNumber =
          labels.stream()
              .filter(column -> isNumber(column) && !stated.contains(column))
              .reduce(Math::max)
              .orElseThrow(
                  () -> refusal("A chart needs a column of numbers, such as count(*) or a sum."));
      labels.remove(lastNumber);
      numbers.add(lastNumber);
    }
    labelByNumbers(numbers, y.isEmpty() ? 1 : 0, DataType.Kind.INT);
    labelByNumbers(numbers, y.isEmpty() ? 1 : 0, DataType.Kind.DECIMAL);
    measures.addAll(y.isEmpty() ? numbers : y);
  }

  static DaybookException refusal(String message) {
    return new DaybookException(DaybookException.Kind.BAD_QUERY, message);
  }

  /** Returns a value as a length to draw, or null if it has none. */
  static @Nullable Double size(@Nullable Object value) {
    if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
      return null;
    }
    if (Math.abs(number.doubleValue()) > LARGEST) {
      throw refusal("A chart takes numbers of up to 300 digits.");
    }
    return number.doubleValue();
  }

  static <T> Stream<T> present(List<? extends @Nullable T> values) {
    return values.stream().<T>flatMap(Stream::ofNullable);
  }

  /** Returns the columns that the options put along the axis. */
  List<Integer> x() {
    return x;
  }

  /** Returns the columns that the options colour by. */
  List<Integer> by() {
    return by;
  }

  List<Column> columns() {
    return columns;
  }

  List<List<@Nullable Object>> rows() {
    return rows;
  }

  List<Integer> labels() {
    return labels;
  }

  /** Returns the columns to draw. There is at least one. */
  List<Integer> measures() {
    return measures;
  }

  int lastMeasure() {
    return measures.get(measures.size() - 1);
  }

  Optional<Period> period(int column) {
    return Period.numberedBy(columns.get(column), values(column));
  }

  List<@Nullable Object> cells(int column) {
    return Baseline.each(rows, (List<@Nullable Object> row) -> row.get(column));
  }

  /** Returns the values of a column that are not null. */
  List<Object> values(int column) {
    return ChartData.<Object>present(cells(column)).toList();
  }

  /** Returns whether two rows agree in all these columns. */
  boolean repeats(List<Integer> chosen) {
    return rows.stream().map(row -> text(row, chosen)).distinct().count() < rows.size();
  }

  String names(List<Integer> chosen) {
    return chosen.stream()
        .map(column -> ScreenText.escape(columns.get(column).name()))
        .collect(Collectors.joining(", "));
  }

  static String text(List<@Nullable Object> row, List<Integer> chosen) {
    StringJoiner text = new StringJoiner(", ");
    for (int column : chosen) {
      text.add(ScreenText.of(row.get(column)));
    }
    return text.toString();
  }

  boolean isNumber(int column) {
    return columns.get(column).type().isNumber();
  }

  /** Makes labels of the numbers that it needs, but leaves {@code kept} of them. */
  private void labelByNumbers(List<Integer> numbers, int kept, DataType.Kind kind) {
    for (Integer column : List.copyOf(numbers)) {
      if (numbers.size() > kept
          && columns.get(column).type().kind() == kind
          && (labels.isEmpty() || (kind == DataType.Kind.INT && repeats(labels)))) {
        numbers.remove(column);
        labels.add(column);
      }
    }
    Collections.sort(labels);
  }

  /** Finds columns by name or by number. A comma parts them, unless it is part of a name. */
  private List<Integer> named(String option, List<String> typed) {
    List<String> known = columns.stream().map(column -> Names.fold(column.name())).toList();
    List<Integer> found = new ArrayList<>();
    for (String list : typed) {
      for (String name :
          known.contains(Names.fold(list)) ? new String[] {list} : list.split(" *, *", -1)) {
        int column = known.indexOf(Names.fold(name));
        column = column < 0 && name.matches("[0-9]{1,5}") ? Integer.parseInt(name) - 1 : column;
        if (column < 0 || column >= known.size()) {
          throw refusal(
              "%s names \"%s\", and the result has no such column.%s"
                  .formatted(
                      option,
                      name,
                      Names.suggest(name, columns.stream().map(Column::name).toList())));
        }
        found.add(column);
      }
    }
    return found;
  }
}
