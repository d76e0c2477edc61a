package dev.daybook.cli.internal.command;

import dev.daybook.cli.internal.report.CommitReport;
import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.syntax.Syntax;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.storage.Store;
import java.io.IOException;

final class HistoryCommand implements Command {
  @Override
  public Syntax syntax() {
    return Stores.addParameter(
            new Syntax("history", "List the commits of a table, with their files and row counts."))
        .parameter("TABLE", "The table.")
        .examples("daybook history shop orders");
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    try (Store store = Stores.openExisting(arguments)) {
      console.print(CommitReport.history(store.history(arguments.text("TABLE"))));
    }
  }
}
