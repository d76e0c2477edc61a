package dev.daybook.loader.internal.option;

import dev.daybook.core.value.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a table was loaded, kept in its settings under keys such as {@code date-order:day}. */
public final class TableProperties {
  /** What is remembered. The names are part of the format, and docs/format.md lists them. */
  public enum Property {
    /** A column's order of day and month. */
    DATE_ORDER,
    /** That a column's dates with dots were month first. */
    DOTS_MONTH_FIRST,
    DECIMAL_MARK,
    CURRENCY,
    FORMAT,
    /** That a schema gave a column its type. */
    DECLARED,
    /** That a column has had no value, so that its type is still open. */
    UNTYPED,
    /** The type of a file's column that is read but not stored. */
    INPUT_TYPE,
    /** The language of the names of months, under no column's name. */
    LOCALE,
    /** That the caller asked for UTC, under no column's name. */
    UTC_CHOSEN,
    /** The list of derived columns. */
    DERIVE,
    /** The list of dropped columns. */
    DROP,
    /** The list of words for a missing value. */
    NULL,
    /** The other names under which files bring a column, one on each line. */
    OTHER_NAMES,
    /** The first synced file that has a column which the table did not start with. */
    FIRST_FILE,
    /** The folder that the table follows, under no column's name. */
    FOLDER,
    /** The list of the options of a sync. */
    SYNC_OPTION;

    private String prefix() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-') + ":";
    }
  }

  private final Map<String, String> settings;

  public TableProperties(Map<String, String> settings) {
    this.settings = new TreeMap<>(settings);
  }

  public Map<String, String> settings() {
    return Collections.unmodifiableMap(settings);
  }

  public Optional<String> get(Property property, String column) {
    return Optional.ofNullable(settings.get(key(property, column)));
  }

  public boolean has(Property property, String column) {
    return get(property, column).isPresent();
  }

  /** Returns the distinct values that the columns have. */
  public Set<String> values(Property property) {
    return Set.copyOf(byColumn(property).values());
  }

  /** Returns the value of each column that has one, by the column's folded name. */
  public Map<String, String> byColumn(Property property) {
    Map<String, String> values = new TreeMap<>();
    String prefix = property.prefix();
    settings.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            values.put(key.substring(prefix.length()), value);
          }
        });
    return values;
  }

  /** Remembers a value, or forgets it for null. */
  public void put(Property property, String column, @Nullable String value) {
    settings.compute(key(property, column), (key, old) -> value);
  }

  public void mark(Property property, String column, boolean holds) {
    put(property, column, holds ? "true" : null);
  }

  public List<String> list(Property property) {
    List<String> items = new ArrayList<>();
    for (String item; (item = settings.get(property.prefix() + items.size())) != null; ) {
      items.add(item);
    }
    return items;
  }

  public void putList(Property property, List<?> items) {
    settings.keySet().removeIf(key -> key.startsWith(property.prefix()));
    for (int index = 0; index < items.size(); index++) {
      settings.put(property.prefix() + index, items.get(index).toString());
    }
  }

  private static String key(Property property, String column) {
    return property.prefix() + Names.fold(column);
  }
}
