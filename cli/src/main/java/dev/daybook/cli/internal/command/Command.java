package dev.daybook.cli.internal.command;

import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.syntax.Syntax;
import dev.daybook.cli.internal.terminal.Console;
import java.io.IOException;

/** One verb of the command line. */
interface Command {
  Syntax syntax();

  /** Does the work, or throws an exception whose message says why not. */
  void run(Arguments arguments, Console console) throws IOException;
}
