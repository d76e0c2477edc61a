package dev.daybook.query.internal.session.change;

import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.storage.contract.StoreSnapshot;
import dev.daybook.storage.contract.Transaction;
import dev.daybook.storage.contract.View;

/** DROP TABLE and DROP VIEW. */
final class Drop {
  private Drop() {}

  static void run(ChangeContext context, Statement.Drop drop) {
    String name = drop.name().name();
    StoreSnapshot store = context.store();
    boolean isView = store.view(name).isPresent();
    if (isView || store.table(name).isPresent()) {
      if (isView != drop.isView()) {
        throw drop.name()
            .place()
            .badQuery(
                "\""
                    + name
                    + "\" is a "
                    + (isView ? "view. Use DROP VIEW." : "table. Use DROP TABLE."));
      }
      Transaction transaction = context.lock();

      ChangeContext.defining(
          drop.name(), isView ? () -> transaction.dropView(name) : transaction.table(name)::drop);
    } else if (!drop.ifExists()) {
      throw drop.isView()
          ? drop.name()
              .place()
              .error(
                  DaybookException.Kind.NOT_FOUND,
                  "There is no view \""
                      + name
                      + "\"."
                      + Names.suggest(name, store.views().stream().map(View::name).toList()))
          : context.missing(drop.name());
    }
  }
}
