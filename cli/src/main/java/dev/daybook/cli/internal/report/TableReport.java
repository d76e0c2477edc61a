package dev.daybook.cli.internal.report;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.cli.internal.output.Table;
import dev.daybook.cli.internal.terminal.Amounts;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.cli.internal.terminal.ScreenText;
import dev.daybook.storage.Store;
import dev.daybook.storage.TableInfo;
import dev.daybook.storage.contract.Constraints;
import dev.daybook.storage.contract.Engine;
import dev.daybook.storage.contract.TableSnapshot;
import dev.daybook.storage.contract.View;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Describes tables. */
public final class TableReport {
  private static final List<Column> COLUMN_HEADINGS =
      List.of(
          new Column("column", DataType.STRING),
          new Column("type", DataType.STRING),
          new Column("encoding", DataType.STRING),
          new Column("bytes", DataType.INT));

  private TableReport() {}

  /** Describes each named table or view, or all of them if none is named. */
  public static void describe(Store store, List<String> named, Console console) throws IOException {
    String gap = "";
    for (String name : named.isEmpty() ? tables(store, console) : named) {
      console.print(gap + describe(store, name));
      gap = "\n";
    }
    if (named.isEmpty()) {
      listViews(store, console);
    }
  }

  /** Prints a line for each table. */
  public static void list(Store store, Console console) throws IOException {
    for (String name : tables(store, console)) {
      console.print(headline(store.describe(name)));
    }
    listViews(store, console);
  }

  private static String describe(Store store, String name) {
    Optional<View> view = store.unwrap(Engine.class).snapshot().view(name);
    if (view.isPresent()) {
      return headline(view.get());
    }
    TableInfo table = store.describe(name);
    return headline(table) + "\n\n" + columns(store, table) + constraints(store, name);
  }

  private static void listViews(Store store, Console console) throws IOException {
    for (View view : store.unwrap(Engine.class).snapshot().views()) {
      console.print(headline(view));
    }
  }

  /** Returns a line with the table's constraints, after an empty one, or nothing if it has none. */
  private static String constraints(Store store, String name) {
    TableSnapshot table = store.unwrap(Engine.class).snapshot(name).orElseThrow();
    Constraints constraints = table.constraints();
    List<Column> columns = table.schema().columns();
    List<String> rules = new ArrayList<>();
    if (!constraints.key().isEmpty()) {
      rules.add(
          constraints.key().stream()
              .map(column -> columns.get(column).name())
              .collect(Collectors.joining(", ", "PRIMARY KEY (", ")")));
    }
    for (int column = 0; column < columns.size(); column++) {
      String rule =
          (constraints.notNull().contains(column) && !constraints.key().contains(column)
                  ? " NOT NULL"
                  : "")
              + constraints
                  .defaultSql(column, table.schema())
                  .map(sql -> " DEFAULT " + sql)
                  .orElse("");
      if (!rule.isEmpty()) {
        rules.add(columns.get(column).name() + rule);
      }
    }
    return rules.isEmpty() ? "" : "\n\n" + ScreenText.escape(String.join(", ", rules));
  }

  private static String headline(View view) {
    return ScreenText.escape(view.name() + ": " + view.sql().strip().replaceAll("\\s+", " "));
  }

  /** Returns a table's name, rows, dates and size. */
  static String headline(TableInfo table) {
    StringJoiner facts = new StringJoiner(", ", table.name() + ": ", "");
    facts.add(Amounts.count(table.rows(), "row"));
    if (table.firstDate() != null) {
      facts.add(table.dateColumn() + " from " + table.firstDate() + " to " + table.lastDate());
    }
    if (table.endColumn() != null) {
      facts.add("ended by " + table.endColumn());
    }
    if (!table.zone().normalized().equals(ZoneOffset.UTC)) {
      facts.add("zone " + table.zone());
    }
    facts.add(Amounts.size(table.bytes()) + " in " + Amounts.count(table.segments(), "segment"));
    return ScreenText.escape(facts.toString());
  }

  private static List<String> tables(Store store, Console console) {
    List<String> tables = store.tables();
    if (tables.isEmpty()) {
      console.note("The store has no tables. daybook load creates one.");
    }
    return tables;
  }

  private static String columns(Store store, TableInfo table) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    table.columns().forEach(column -> rows.add(row(column.name(), column)));
    store
        .hiddenColumns(table.name())
        .forEach(column -> rows.add(row(column.name() + " (hidden)", column)));
    return Table.of(COLUMN_HEADINGS, rows);
  }

  private static List<@Nullable Object> row(String label, TableInfo.ColumnStorage column) {
    return List.of(
        label,
        column.type().toString(),
        String.join(", ", column.encodings()),
        Amounts.count(column.bytes()));
  }
}
