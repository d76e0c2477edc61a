package dev.daybook.bench;

import dev.daybook.bench.data.Dataset;
import dev.daybook.bench.data.LineItems;
import dev.daybook.bench.data.Orders;
import dev.daybook.bench.measure.Child;
import dev.daybook.bench.measure.Workbench;
import dev.daybook.bench.suite.Appending;
import dev.daybook.bench.suite.DailyLoads;
import dev.daybook.bench.suite.FolderSync;
import dev.daybook.bench.suite.OddSpellings;
import dev.daybook.bench.suite.Readers;
import dev.daybook.bench.suite.Scale;
import dev.daybook.bench.suite.SideBySide;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the benchmarks named on the command line, and prints their tables in Markdown. */
@Command(name = "bench/run", showDefaultValues = true)
public final class Main implements Callable<Integer> {
  private enum Suite {
    ORDERS,
    VARIED,
    SORTED,
    TPCH,
    HARD,
    SPELLINGS,
    SCALE,
    DAILY,
    SYNC,
    APPENDER,
    READERS,
    KERNELS
  }

  @Parameters(paramLabel = "SUITE", description = "${COMPLETION-CANDIDATES}")
  private List<Suite> suites = List.of(Suite.ORDERS);

  @Option(names = "--rows", description = "The number of orders.")
  private long rows = 10_000_000;

  @Option(names = "--threads", description = "The threads of each engine.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--loads",
      description = "How often each engine loads. 0 uses the stores of the last run.")
  private int loads = 3;

  @Option(names = "--dir", description = "Where the generated files and the stores are kept.")
  private Path directory = Path.of(System.getProperty("daybook.checkout"), "bench/target/data");

  @Option(names = "--help", usageHelp = true, description = "Shows this help.")
  @SuppressWarnings("unused") // picocli reads it.
  private boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    System.out.println("Java " + Runtime.version() + ", " + threads + " threads");
    Workbench bench = new Workbench(directory.toAbsolutePath(), threads);
    // The first command after a build archives its classes, which no figure should include.
    Child.daybook("", "--version");
    for (Suite suite : suites) {
      switch (suite) {
        case ORDERS -> {
          Dataset orders = Orders.dataset(rows, false);
          compare(bench, orders).firstAnswer(orders.question("Q2"));
        }
        case VARIED -> compare(bench, Orders.dataset(rows, false).asking("varied.sql"));
        case SORTED -> compare(bench, Orders.dataset(rows, true));
        case TPCH -> compare(bench, LineItems.dataset(1));
        case HARD -> compare(bench, LineItems.dataset(1).asking("hard.sql"));
        case SPELLINGS -> OddSpellings.run(bench, rows, loads);
        case SCALE -> Scale.run(bench, rows);
        case DAILY -> DailyLoads.run(bench, rows);
        case SYNC -> new FolderSync(bench, rows).run();
        case APPENDER -> new Appending(bench, rows).run();
        case READERS -> new Readers(bench, rows).run();
        case KERNELS -> new Runner(new OptionsBuilder().shouldFailOnError(true).build()).run();
      }
    }
    return 0;
  }

  private SideBySide compare(Workbench bench, Dataset data) throws Exception {
    SideBySide run = new SideBySide(bench, data);
    run.load(loads);
    run.query();
    return run;
  }
}
