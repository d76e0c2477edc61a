package dev.daybook.query.internal.session.change;

import dev.daybook.Column;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.TypeNames;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.storage.contract.TableChange;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.contract.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** ALTER TABLE, which rewrites no stored row. */
final class AlterTable {
  private AlterTable() {}

  static void run(ChangeContext context, Statement.Alter alter) {
    if (alter instanceof Statement.AlterIfExists guarded) {
      String name = alter.table().name();
      if (context.store().table(name).isPresent() || context.store().view(name).isPresent()) {
        run(context, guarded.alter());
      }
      return;
    }
    TableChange table = context.existing(alter.table());
    CreateView.keepingViewsSound(context, alter.table(), () -> alter(context, alter, table));
  }

  private static void alter(ChangeContext context, Statement.Alter alter, TableChange table) {
    TableSchema schema = table.snapshot().orElseThrow().schema();
    if (alter instanceof Statement.AddColumn add) {
      if (add.ifMissing() && schema.indexOf(add.column().name()) != TableSchema.NONE) {
        return;
      }
      if (add.column().isIdentity()) {
        throw add.column()
            .type()
            .place()
            .unsupported("An identity column can be given only in CREATE TABLE");
      }
      NewColumn column = NewColumn.of(add.column(), context, schema.zone());
      table.addColumn(column.column(), column.notNull(), column.defaultValue());
      NewColumn.rememberType(table, add.column().name(), column.typeName());
    } else if (alter instanceof Statement.SetType set) {
      if (!setType(context, set, table)) {
        return;
      }
    } else if (alter instanceof Statement.DropColumn drop) {
      if (drop.ifExists() && schema.indexOf(drop.column().name()) == TableSchema.NONE) {
        return;
      }
      table.dropColumn(ChangeContext.columnOf(drop.column(), schema));
      moveSettings(table, drop.column().name(), null);
    } else {
      Statement.Rename rename = (Statement.Rename) alter;
      if (rename.column() == null) {
        CalendarChanges.followRename(context, alter.table(), rename.name());
        table.rename(rename.name());
        return;
      }
      table.renameColumn(ChangeContext.columnOf(rename.column(), schema), rename.name());
      moveSettings(table, rename.column().name(), rename.name());
    }
    table.endStep("alter", List.of());
  }

  /** Returns whether anything changed. Storage refuses a type that would lose a stored value. */
  private static boolean setType(ChangeContext context, Statement.SetType set, TableChange table) {
    TableSnapshot before = table.snapshot().orElseThrow();
    TableSchema old = before.schema();
    int index = ChangeContext.columnOf(set.column(), old);
    List<Column> columns = new ArrayList<>(old.columns());
    String name = columns.get(index).name();
    columns.set(index, NewColumn.typed(name, set.type(), context));
    boolean widens = !columns.equals(old.columns());
    if (widens) {
      table.define(
          new TableSchema(columns, old.dateColumn(), old.endColumn(), old.zone(), old.hidden()));
    }
    NewColumn.rememberType(table, name, TypeNames.remembered(set.type()));
    return widens || !table.snapshot().orElseThrow().settings().equals(before.settings());
  }

  /** What loads remember of a column follows it to its new name, or with null is forgotten. */
  private static void moveSettings(TableChange table, String column, @Nullable String newName) {
    Map<String, String> old = table.snapshot().orElseThrow().settings();
    Map<String, String> settings = new TreeMap<>(old);
    old.forEach(
        (key, value) -> {
          String topic = key.substring(0, key.indexOf(':') + 1);
          if (key.equals(topic + Names.fold(column))) {
            // The items of a list are numbered where a column's name would be.
            if (!column.chars().allMatch(Character::isDigit)) {
              settings.remove(key);
            }
            if (newName != null) {
              settings.put(topic + Names.fold(newName), value);
            }
          }
        });
    table.setSettings(settings);
  }
}
