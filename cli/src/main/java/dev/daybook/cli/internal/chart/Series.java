package dev.daybook.cli.internal.chart;

import dev.daybook.cli.internal.terminal.Amounts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One line, or one colour of bars.
 *
 * @param name what the legend calls it
 * @param points the value at each time or category, or null where the result has NULL
 */
record Series<X>(String name, Map<X, @Nullable Double> points) {
  private static final int MOST_SERIES = 20;

  /**
   * Returns a series for each group, of the last measure; or, with no groups, for each measure.
   * Rows whose position is null are left out.
   */
  static <X> List<Series<X>> split(
      ChartData data,
      List<Integer> groups,
      Function<List<@Nullable Object>, @Nullable X> position) {
    Map<String, Series<X>> byName = new LinkedHashMap<>();
    List<Integer> measures = drawnMeasures(data, groups);
    for (List<@Nullable Object> row : data.rows()) {
      X x = position.apply(row);
      for (int measure : x == null ? List.<Integer>of() : measures) {
        String name = groups.isEmpty() ? data.names(List.of(measure)) : ChartData.text(row, groups);
        Series<X> series =
            byName.computeIfAbsent(name, unused -> new Series<>(name, new LinkedHashMap<>()));
        if (series.points.containsKey(x)) {
          throw ChartData.refusal(
              "A plot takes one value for each point, and \""
                  + ChartData.text(row, data.labels())
                  + "\" has several. Add GROUP BY, and give each column its own name.");
        }
        series.points.put(x, ChartData.size(row.get(measure)));
      }
    }
    if (byName.size() > MOST_SERIES) {
      throw ChartData.refusal(
          "A plot takes at most "
              + MOST_SERIES
              + " groups, and "
              + data.names(groups.isEmpty() ? measures : groups)
              + " gives "
              + Amounts.count(byName.size())
              + ". Keep fewer with WHERE.");
    }
    if (byName.values().stream().allMatch(series -> series.sizes().findAny().isEmpty())) {
      throw ChartData.refusal("The result has no values to plot.");
    }
    return List.copyOf(byName.values());
  }

  static List<Integer> drawnMeasures(ChartData data, List<Integer> groups) {
    return groups.isEmpty() ? data.measures() : List.of(data.lastMeasure());
  }

  Stream<Double> sizes() {
    return points.values().stream().flatMap(Stream::ofNullable);
  }
}
