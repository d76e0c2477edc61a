package dev.daybook.cli.internal.command;

import dev.daybook.DaybookException;
import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.syntax.Syntax;
import dev.daybook.cli.internal.terminal.Amounts;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.storage.Store;
import dev.daybook.storage.Verification;
import java.io.IOException;

final class VerifyCommand implements Command {
  @Override
  public Syntax syntax() {
    return Stores.addParameter(
            new Syntax(
                "verify",
                "Check every byte of a store.",
                "It checks the checksums, recomputes the stored totals, and exits with 1 on damage."))
        .examples("daybook verify shop");
  }

  @Override
  public void run(Arguments arguments, Console console) throws IOException {
    try (Store store = Stores.openExisting(arguments)) {
      Verification found = store.verify();
      if (!found.isSound()) {
        found.problems().forEach(console::note);
        throw new DaybookException(
            DaybookException.Kind.CORRUPT,
            "The store is damaged: " + Amounts.count(found.problems().size(), "problem") + ".");
      }
      console.print("OK: no damage in " + Amounts.count(found.tables(), "table") + ".");
    }
  }
}
