package dev.daybook.cli.internal.statement;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.cli.internal.terminal.Amounts;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.core.work.Workers;
import dev.daybook.query.contract.Cursor;
import dev.daybook.query.contract.Prepared;
import dev.daybook.query.contract.Session;
import dev.daybook.query.contract.Settings;
import dev.daybook.query.contract.output.Rows;
import dev.daybook.storage.Store;
import dev.daybook.storage.contract.Engine;
import java.io.IOException;
import java.util.OptionalLong;

/** Runs statements on a store, and reports what came of them. */
public final class Statements {
  private final Session session;
  private final Workers workers;
  private final boolean temporary;
  private final Inputs inputs;

  /** Takes whether the store is only a copy of a file, which a change would not reach. */
  public Statements(Store store, boolean temporary, Inputs inputs) {
    Engine engine = store.unwrap(Engine.class);
    this.session = new Session(engine);
    this.workers = engine.workers();
    this.temporary = temporary;
    this.inputs = inputs;
  }

  public void setParameter(String name, String value) {
    inputs.parameters().put(name, value);
  }

  public Cursor open(Prepared statement, Cancellation cancellation) {
    if (temporary && statement.changesTables()) {
      throw new DaybookException(
          DaybookException.Kind.UNSUPPORTED,
          "A file can only be queried. To change its rows, load it into a store first.");
    }
    return session.execute(
        statement,
        inputs
            .parameters()
            .of(
                statement,
                name -> "Give it with --param " + name + "=VALUE, or .param in the shell."),
        new Settings(cancellation, true, inputs.today()));
  }

  public Rows rowsOf(Cursor cursor) {
    return new Rows(cursor.columns(), cursor::next, workers);
  }

  /** Runs a statement, and returns the number of rows in its result if it has one. */
  public OptionalLong run(Prepared statement, Destination destination, Console console)
      throws IOException {
    try (Cursor cursor = open(statement, console.cancellation())) {
      cursor.warnings().forEach(console::warn);
      if (!statement.isQuery()) {
        console.note(statement.outcome(Amounts.count(cursor.changedRows().orElseThrow(), "row")));
        return OptionalLong.empty();
      }
      Rows rows = rowsOf(cursor);
      destination.write(rows, console);
      return OptionalLong.of(rows.count());
    }
  }
}
