package dev.daybook.query.internal.session.change;

import dev.daybook.DaybookException;
import dev.daybook.query.internal.session.StatementExecution;
import dev.daybook.query.internal.sql.SqlText;
import dev.daybook.query.internal.sql.syntax.From;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.storage.contract.Transaction;
import dev.daybook.storage.contract.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CREATE VIEW. */
final class CreateView {
  private CreateView() {}

  static void run(ChangeContext context, Statement.CreateView create) {
    From.Table name = create.view();
    Transaction transaction = context.lock();
    boolean exists = context.store().view(name.name()).isPresent();
    if (exists && create.ifExists() != Statement.IfExists.REPLACE) {
      if (create.ifExists() == Statement.IfExists.KEEP) {
        return;
      }
      throw name.place()
          .badQuery("The view \"" + name.name() + "\" already exists. Use CREATE OR REPLACE VIEW.");
    }
    StatementExecution execution = context.execution();
    execution.bind(binder -> binder.view(create), false);
    if (execution.context().readsView(name.name())) {
      throw name.place().badQuery("The view \"" + name.name() + "\" would read itself");
    }
    View view = new View(name.name(), name.place().text(), execution.context().namedDirectly());
    if (exists) {
      keepingViewsSound(context, name, () -> transaction.defineView(view));
    } else {
      // No view that works can read a new name, so the others need not be bound again.
      ChangeContext.defining(name, () -> transaction.defineView(view));
    }
  }

  /** Changes a definition, and throws if a view that worked would then fail. */
  static void keepingViewsSound(ChangeContext context, From.Table changed, Runnable change) {
    List<String> sound =
        context.store().views().stream()
            .filter(view -> failure(context, view) == null)
            .map(View::name)
            .toList();
    ChangeContext.defining(changed, change);
    for (String name : sound) {
      DaybookException failure = failure(context, context.store().view(name).orElseThrow());
      if (failure != null) {
        throw changed
            .place()
            .badQuery(
                "This would break the view \""
                    + name
                    + "\", so replace or drop that first. "
                    + failure.getMessage().lines().findFirst().orElse(""));
      }
    }
  }

  private static @Nullable DaybookException failure(ChangeContext context, View view) {
    try (StatementExecution execution = context.newExecution()) {
      Statement.CreateView definition = SqlText.view(view.sql());
      execution.bind(binder -> binder.view(definition), false);
      return null;
    } catch (DaybookException e) {
      if (e.kind() == DaybookException.Kind.CANCELLED) {
        throw e;
      }
      return e;
    }
  }
}
