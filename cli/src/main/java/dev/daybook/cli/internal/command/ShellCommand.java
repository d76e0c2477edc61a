package dev.daybook.cli.internal.command;

import dev.daybook.cli.internal.shell.Prompt;
import dev.daybook.cli.internal.shell.Shell;
import dev.daybook.cli.internal.statement.Destination;
import dev.daybook.cli.internal.statement.Format;
import dev.daybook.cli.internal.statement.Statements;
import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.syntax.Syntax;
import dev.daybook.cli.internal.terminal.Console;
import java.io.IOException;

final class ShellCommand implements Command {
  @Override
  public Syntax syntax() {
    Syntax syntax =
        StoreOrFile.addParameter(
                new Syntax(
                    "shell",
                    "Type SQL, with history and completion.",
                    "A semicolon ends a statement, and .help lists the shell's own commands. A"
                        + " script on standard input runs until its first error."))
            .option("--format", "FORMAT", Format.CHOICES + ". By default, table.")
            .flag("--raw", "Leave CSV text that a spreadsheet would run as a formula as it is.")
            .examples("daybook shell shop", "daybook shell shop --format csv < report.sql");
    return StoreOrFile.addOptions(Stores.addLimits(syntax));
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    Destination destination = Destination.of(arguments);
    StoreOrFile source = new StoreOrFile(arguments);
    if (source.isStandardInput()) {
      throw arguments.wrong("The shell reads its statements from standard input. Name a file.");
    }
    source.use(
        console,
        store -> {
          Shell shell = new Shell(store, new Statements(store, source.isFile()), destination);
          if (console.isTyped()) {
            Prompt.run(shell, console);
          } else {
            shell.runScript(console);
          }
        });
  }
}
