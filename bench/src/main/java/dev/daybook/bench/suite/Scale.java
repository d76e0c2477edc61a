package dev.daybook.bench.suite;

import dev.daybook.bench.data.Dataset;
import dev.daybook.bench.data.Orders;
import dev.daybook.bench.measure.Child;
import dev.daybook.bench.measure.Report;
import dev.daybook.bench.measure.Workbench;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Daybook on one thread and on all, and at ten times the rows. */
public final class Scale {
  private static final int FACTOR = 10;

  /** The queries run with no options, and then as scans whose columns outgrow the cache. */
  private record Run(Child load, Child queries, Child scans) {
    static Run of(Workbench bench, Dataset data) throws Exception {
      String url = bench.daybookUrl(data.name());
      return new Run(
          bench.loadDaybook(data, "-Xmx1g"),
          ask(List.of(), url),
          ask(List.of("-Xmx512m"), url + "&storedTotals=false"));
    }

    private static Child ask(List<String> options, String url) throws Exception {
      return Child.java(options, System.getProperty("java.class.path"), PrintTimes.class, url);
    }
  }

  private Scale() {}

  public static void run(Workbench bench, long rows) throws Exception {
    Dataset data = Orders.dataset(rows, false);
    List<Run> runs =
        List.of(
            Run.of(new Workbench(bench.directory(), 1), data),
            Run.of(bench, data),
            Run.of(bench, Orders.dataset(FACTOR * rows, false)));
    Report report =
        new Report(
            data.name(),
            "1 thread",
            bench.threads() + " threads",
            "Gain",
            FACTOR + "× the rows",
            "Time per row");
    times(report, "Load, 1 GB heap", runs, run -> run.load.seconds());
    queryTimes(report, data, "", runs, Run::queries);
    queryTimes(report, data, ", 512 MB heap and no totals", runs, Run::scans);
    peaks(report, "Peak resident memory, load", runs, Run::load);
    peaks(report, "Peak resident memory, 512 MB heap", runs, Run::scans);
  }

  private static void queryTimes(
      Report report, Dataset data, String setting, List<Run> runs, Function<Run, Child> process) {
    for (int i = 0; i < data.questions().size(); i++) {
      int line = i;
      times(
          report,
          data.questions().get(i).name() + setting,
          runs,
          run -> Double.parseDouble(process.apply(run).output().lines().toList().get(line)));
    }
  }

  private static void times(
      Report report, String work, List<Run> runs, ToDoubleFunction<Run> seconds) {
    double[] times = runs.stream().mapToDouble(seconds).toArray();
    report.row(
        work,
        Report.time(times[0]),
        Report.time(times[1]),
        Report.ratio(times[0] / times[1]),
        Report.time(times[2]),
        Report.ratio(times[2] / FACTOR / times[1]));
  }

  private static void peaks(
      Report report, String work, List<Run> runs, Function<Run, Child> process) {
    List<String> peaks =
        runs.stream().map(run -> Report.size((double) process.apply(run).peakBytes())).toList();
    report.row(work, peaks.get(0), peaks.get(1), "", peaks.get(2), "");
  }
}
