package dev.daybook.query.internal.session.change;

import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.scope.StatementCalendar;
import dev.daybook.query.internal.expression.calendar.BusinessCalendar;
import dev.daybook.query.internal.sql.syntax.From;
import dev.daybook.query.internal.sql.syntax.Option;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.storage.contract.TableSnapshot;
import dev.daybook.storage.contract.Transaction;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CREATE CALENDAR and DROP CALENDAR, and what the calendar asks of the table of its holidays. */
final class CalendarChanges {
  private CalendarChanges() {}

  static void create(ChangeContext context, Statement.CreateCalendar create) {
    BusinessCalendar calendar = BusinessCalendar.DEFAULT;
    Set<String> given = new HashSet<>();
    for (Option option : create.options()) {
      if (!given.add(option.name())) {
        throw option.place().badQuery("The calendar gives " + option.name() + " twice");
      }
      try {
        calendar =
            calendar.with(
                option.name(),
                option.name().equals("holidays") ? holidays(context, option) : option.value());
      } catch (DaybookException e) {
        throw option.place().locate(e);
      }
    }
    context.lock();
    if (present(context) == null || create.ifExists() == Statement.IfExists.REPLACE) {
      save(context, calendar);
    } else if (create.ifExists() != Statement.IfExists.KEEP) {
      throw create
          .place()
          .badQuery("The store already has a calendar. Use CREATE OR REPLACE CALENDAR.");
    }
  }

  static void drop(ChangeContext context, Statement.DropCalendar drop) {
    if (present(context) != null) {
      save(context, null);
    } else if (!drop.ifExists()) {
      throw drop.place().error(DaybookException.Kind.NOT_FOUND, "The store has no calendar");
    }
  }

  static void followRename(ChangeContext context, From.Table table, String newName) {
    BusinessCalendar calendar = present(context);
    if (calendar != null
        && calendar.holidays() != null
        && Names.match(calendar.holidays(), table.name())) {
      save(context, calendar.with("holidays", newName));
    }
  }

  private static String holidays(ChangeContext context, Option option) {
    TableSnapshot table =
        context
            .store()
            .table(option.value())
            .orElseThrow(
                () -> context.missing(new From.Table(option.place(), option.value(), null)));
    if (StatementCalendar.holidayColumn(table.schema()) < 0) {
      throw option
          .place()
          .badQuery("The holidays need a column of dates, and \"" + table.name() + "\" has none");
    }
    return table.name();
  }

  private static @Nullable BusinessCalendar present(ChangeContext context) {
    return BusinessCalendar.in(context.store().settings());
  }

  private static void save(ChangeContext context, @Nullable BusinessCalendar calendar) {
    Transaction transaction = context.lock();
    transaction.setSettings(BusinessCalendar.replace(context.store().settings(), calendar));
  }
}
