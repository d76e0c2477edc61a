package dev.daybook.storage.internal.catalog;

import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.storage.contract.StoreSnapshot;
import dev.daybook.storage.contract.View;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * All that a query can see of a store. Tables and views are kept by their folded names.
 *
 * @param settings what holds for the whole store
 */
public record StoreState(
    SortedMap<String, TableEntry> tables,
    SortedMap<String, View> views,
    Map<String, String> settings) {
  public static final StoreState EMPTY = of(List.of(), List.of(), Map.of());

  public static StoreState of(
      List<TableEntry> tables, List<View> views, Map<String, String> settings) {
    StoreState state = new StoreState(new TreeMap<>(), new TreeMap<>(), settings);
    tables.forEach(table -> state.tables.put(Names.fold(table.state().name()), table));
    views.forEach(view -> state.views.put(Names.fold(view.name()), view));
    return state;
  }

  public @Nullable TableEntry table(String name) {
    return tables.get(Names.fold(name));
  }

  /** Puts a table under a name, or with null removes it. */
  public StoreState withTable(String name, @Nullable TableEntry table) {
    return new StoreState(with(tables, name, table), views, settings);
  }

  public StoreState withView(String name, @Nullable View view) {
    return new StoreState(tables, with(views, name, view), settings);
  }

  public StoreState withSettings(Map<String, String> others) {
    return new StoreState(tables, views, others);
  }

  public StoreState mapTables(UnaryOperator<TableEntry> change) {
    return of(tables.values().stream().map(change).toList(), List.copyOf(views.values()), settings);
  }

  /** Throws if a table or a view has a name. */
  public void checkFree(String name) {
    boolean isTable = table(name) != null;
    if (isTable || views.containsKey(Names.fold(name))) {
      throw new DaybookException(
          DaybookException.Kind.BAD_INPUT,
          "The " + (isTable ? "table" : "view") + " \"" + name + "\" already exists");
    }
  }

  /** Throws if the calendar or a view reads the table or view with a name. */
  public void checkUnread(String name) {
    if (Names.match(settings.getOrDefault(StoreSnapshot.HOLIDAYS, ""), name)) {
      throw new DaybookException(
          DaybookException.Kind.BAD_INPUT,
          "The calendar takes its holidays from \""
              + name
              + "\", so replace or drop the calendar first");
    }
    for (View view : views.values()) {
      if (view.reads().stream().anyMatch(read -> Names.match(read, name))) {
        throw new DaybookException(
            DaybookException.Kind.BAD_INPUT,
            "The view \""
                + view.name()
                + "\" reads \""
                + name
                + "\". Remove the view first, with DROP VIEW");
      }
    }
  }

  private static <T> SortedMap<String, T> with(
      SortedMap<String, T> named, String name, @Nullable T value) {
    SortedMap<String, T> copy = new TreeMap<>(named);
    copy.compute(Names.fold(name), (key, old) -> value);
    return copy;
  }
}
