package dev.daybook.cli.internal.command;

import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.syntax.Syntax;
import dev.daybook.cli.internal.terminal.Amounts;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.storage.Compaction;
import dev.daybook.storage.Store;

final class CompactCommand implements Command {
  @Override
  public Syntax syntax() {
    return Stores.addParameter(
            new Syntax(
                "compact",
                "Merge segments, and return the space of deleted rows and old commits.",
                "Commits whose files it removes can no longer be undone."))
        .examples("daybook compact shop");
  }

  @Override
  public void run(Arguments arguments, Console console) {
    try (Store store = Stores.openExisting(arguments)) {
      Compaction done = store.compact();
      console.note(
          "Compacted "
              + Amounts.count(done.segmentsBefore(), "segment")
              + " of "
              + Amounts.size(done.bytesBefore())
              + " into "
              + Amounts.count(done.segmentsAfter())
              + " of "
              + Amounts.size(done.bytesAfter())
              + ".");
    }
  }
}
