package dev.daybook.bench.suite;

import dev.daybook.bench.data.Dataset;
import dev.daybook.bench.data.Orders;
import dev.daybook.bench.data.Question;
import dev.daybook.bench.measure.Answers;
import dev.daybook.bench.measure.Report;
import dev.daybook.bench.measure.Samples;
import dev.daybook.bench.measure.Workbench;
import java.sql.Connection;

/** The same orders loaded from a clean file, and from one with German dates and amounts. */
public final class OddSpellings {
  private OddSpellings() {}

  public static void run(Workbench bench, long rows, int rounds) throws Exception {
    Dataset clean = Orders.dataset(rows, false);
    Dataset german = Orders.inGerman(rows);
    clean.fileIn(bench.directory());
    german.fileIn(bench.directory());
    double[] seconds =
        Samples.alternate(
            Math.max(1, rounds),
            () -> bench.loadDaybook(german, ""),
            () -> bench.loadDaybook(clean, ""));
    try (Connection left = bench.daybook(german.name());
        Connection right = bench.daybook(clean.name())) {
      for (Question question : clean.questions()) {
        Answers.requireEqual(question, left, right);
      }
    }
    new Report(clean.name(), "28.11.2016 and 1.234,50 €", "Clean", "Ratio")
        .row(
            "Load",
            Report.time(seconds[0]),
            Report.time(seconds[1]),
            Report.ratio(seconds[0] / seconds[1]));
  }
}
