package dev.daybook.bench.suite;

import dev.daybook.bench.data.Dataset;
import dev.daybook.bench.data.Question;
import dev.daybook.bench.measure.Answers;
import dev.daybook.bench.measure.Bandwidth;
import dev.daybook.bench.measure.Child;
import dev.daybook.bench.measure.Race;
import dev.daybook.bench.measure.Report;
import dev.daybook.bench.measure.Samples;
import dev.daybook.bench.measure.Trees;
import dev.daybook.bench.measure.Workbench;
import dev.daybook.storage.Store;
import dev.daybook.storage.TableInfo;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.duckdb.DuckDBDriver;

/** Loads a data set into both engines, checks that their answers are equal, and times them. */
public final class SideBySide {
  private final Workbench bench;
  private final Dataset data;
  private final Report report;

  public SideBySide(Workbench bench, Dataset data) throws IOException {
    this.bench = bench;
    this.data = data;
    data.fileIn(bench.directory());
    report = new Report(data.name(), "Daybook", "DuckDB", "Ratio", "Share of memory bandwidth");
  }

  /** With no rounds, the stores of an earlier run stay. */
  public void load(int rounds) throws Exception {
    Samples ours = new Samples();
    Samples embedded = new Samples();
    Samples theirs = new Samples();
    for (int round = 0; round < rounds; round++) {
      embedded.add(bench.loadFromJava(data).seconds());
      ours.add(bench.loadDaybook(data, "").seconds());
      theirs.add(bench.loadDuckDb(data));
    }
    if (rounds > 0) {
      times("Load", ours.median(), theirs.median(), "");
      times("Load from Java", embedded.median(), theirs.median(), "");
    }
    double ourSize = Trees.size(bench.store(data.name()));
    double theirSize = Trees.size(bench.duckDbFile(data.name()));
    report.row(
        "Size on disk",
        Report.size(ourSize),
        Report.size(theirSize),
        Report.number(ourSize / theirSize) + " the size",
        "");
  }

  public void query() throws Exception {
    double bandwidth = Bandwidth.measure(bench.threads());
    try (Store store = Store.open(bench.store(data.name()));
        Connection daybook = bench.daybook(data.name());
        Connection scanning = bench.daybookWithoutTotals(data.name());
        Connection duckDb = bench.duckDb(data.name())) {
      TableInfo table = store.describe(data.table());
      Set<Question> usingTotals = new HashSet<>();
      for (Question question : data.questions()) {
        Answers.requireEqual(question, daybook, duckDb);
        if (Bandwidth.bytesScanned(question, daybook, table)
            < Bandwidth.bytesScanned(question, scanning, table)) {
          Answers.requireEqual(question, scanning, duckDb);
          usingTotals.add(question);
        }
      }
      Race race = Race.run(data.questions(), daybook, duckDb);
      Race scans = usingTotals.isEmpty() ? race : Race.run(data.questions(), scanning, duckDb);
      double logRatios = 0;
      for (Question question : data.questions()) {
        double theirs = race.seconds(question, duckDb);
        logRatios += Math.log(theirs / race.seconds(question, daybook));
        scanTimes(
            question.name() + " " + question.title(),
            race.seconds(question, daybook),
            theirs,
            Bandwidth.bytesScanned(question, daybook, table) / bandwidth);
        if (usingTotals.contains(question)) {
          scanTimes(
              question.name() + " without stored totals",
              scans.seconds(question, scanning),
              scans.seconds(question, duckDb),
              Bandwidth.bytesScanned(question, scanning, table) / bandwidth);
        }
      }
      report.row(
          "Geometric mean of the queries",
          "",
          "",
          Report.ratio(Math.exp(logRatios / data.questions().size())),
          "of " + Report.number(bandwidth / 1e9) + " GB/s");
    }
  }

  /** Takes the seconds in which memory could deliver what the query scans. */
  private void scanTimes(String work, double ours, double theirs, double memorySeconds) {
    times(
        work, ours, theirs, memorySeconds == 0 ? "" : Math.round(100 * memorySeconds / ours) + "%");
  }

  /** Times new processes that open a store and print an answer. */
  public void firstAnswer(Question question) throws Exception {
    String ours = System.getProperty("java.class.path");
    String theirs =
        locationOf(PrintAnswer.class) + File.pathSeparator + locationOf(DuckDBDriver.class);
    String oursAlone =
        Stream.of(ours.split(File.pathSeparator, -1))
            .filter(jar -> !jar.contains("duckdb_jdbc"))
            .collect(Collectors.joining(File.pathSeparator));
    double[] seconds =
        Samples.alternate(
            9,
            () ->
                Child.daybook(
                    "",
                    "query",
                    bench.store(data.name()),
                    question.sql(),
                    "--threads",
                    bench.threads()),
            () ->
                Child.java(
                    List.of(),
                    oursAlone,
                    PrintAnswer.class,
                    bench.daybookUrl(data.name()),
                    question.sql()),
            () ->
                Child.java(
                    List.of(),
                    theirs,
                    PrintAnswer.class,
                    bench.duckDbUrl(data.name()),
                    question.sql()));
    times(question.name() + " in a new process, by the command", seconds[0], seconds[2], "");
    times(question.name() + " in a new process, by JDBC", seconds[1], seconds[2], "");
  }

  private void times(String work, double ours, double theirs, String share) {
    report.row(work, Report.time(ours), Report.time(theirs), Report.ratio(theirs / ours), share);
  }

  private static Path locationOf(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
