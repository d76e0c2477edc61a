package dev.daybook.cli.internal.command;

import dev.daybook.DaybookException;
import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.storage.Store;
import java.nio.file.Path;
import java.util.List;

/** Runs a load with the options of the command line, and shows its progress. */
@SuppressWarnings("DoNotCallSuggester")
final class Loading {
  static final String STANDARD_INPUT = "-";

  private Loading() {}

  static void run(
      Store store, String table, List<Path> files, Arguments arguments, Console console) {
    throw new DaybookException(DaybookException.Kind.UNSUPPORTED, "This build has no loader");
  }

  static void runAndReport(
      Store store, String table, List<Path> files, Arguments arguments, Console console) {
    run(store, table, files, arguments, console);
  }
}
