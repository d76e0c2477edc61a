package dev.daybook.cli.internal.command;

import dev.daybook.cli.internal.report.TableReport;
import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.syntax.Syntax;
import dev.daybook.cli.internal.terminal.Console;
import java.io.IOException;

final class DescribeCommand implements Command {
  @Override
  public Syntax syntax() {
    return StoreOrFile.addOptions(
        StoreOrFile.addParameter(
                new Syntax(
                    "describe", "Show the rows, dates, types, encodings and sizes of tables."))
            .parameter("TABLE", "0..1", "The table or view. By default, all of them.")
            .examples("daybook describe shop", "daybook describe shop orders"));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    new StoreOrFile(arguments)
        .use(console, store -> TableReport.describe(store, arguments.all("TABLE"), console));
  }
}
