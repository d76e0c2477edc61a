package dev.daybook.cli.internal.statement;

import dev.daybook.cli.internal.chart.ChartOptions;
import dev.daybook.cli.internal.chart.Plot;
import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.terminal.Amounts;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.RowBuffer;
import dev.daybook.query.contract.output.AtomicFile;
import dev.daybook.query.contract.output.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Locale;
import java.util.Queue;

/** A picture that is asked for. */
public record PlotFile(Path path, ChartOptions options) {
  /** Reads the options of a chart, and the file from the argument of this name. */
  public static PlotFile of(Arguments arguments, String name) {
    Path path = arguments.path(name);
    if (!path.toString().toLowerCase(Locale.ROOT).endsWith(".png")) {
      throw arguments.wrong("A plot is a PNG, so the file's name must end in .png");
    }
    return new PlotFile(path, ChartOptions.of(arguments));
  }

  /** Draws the rows, and returns them to be read once more. */
  Rows draw(Rows rows, Console console) throws IOException {
    Queue<Batch> kept = new ArrayDeque<>();
    Rows copied =
        new Rows(
            rows.columns(),
            () -> {
              Batch batch = rows.next();
              if (batch != null) {
                kept.add(RowBuffer.copyOf(batch));
              }
              return batch;
            },
            rows.workers());
    try (AtomicFile png = new AtomicFile(path)) {
      new Plot(copied, options).writePng(png.out(), console::note);
      png.commit();
    }
    console.note("Drew " + Amounts.count(rows.count(), "row") + " in " + path + ".");
    return new Rows(rows.columns(), kept::poll, rows.workers());
  }
}
