package dev.daybook.jdbc.internal.session;

import dev.daybook.DaybookException;
import dev.daybook.PackedDate;
import dev.daybook.core.spelling.MemorySize;
import dev.daybook.jdbc.internal.common.SqlErrors;
import dev.daybook.storage.StoreOptions;
import java.io.File;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a URL and its properties ask for. Where both give a property, the URL wins.
 *
 * @param keepsOpen whether the store outlasts its connections
 */
public record ConnectionUrl(
    String text,
    StorePlace place,
    StoreOptions options,
    boolean usesTotals,
    boolean keepsOpen,
    boolean allowsFiles,
    @Nullable LocalDate today) {
  private static final String PREFIX = "jdbc:daybook:";
  private static final String THREADS = "threads";
  private static final String MEMORY = "memory";
  private static final String LOCK_WAIT = "lockWait";
  private static final String STORED_TOTALS = "storedTotals";
  private static final String KEEP_OPEN = "keepOpen";
  private static final String FILE_ACCESS = "fileAccess";
  private static final String TODAY = "today";
  private static final List<String> NAMES =
      List.of(THREADS, MEMORY, LOCK_WAIT, STORED_TOTALS, KEEP_OPEN, FILE_ACCESS, TODAY);
  private static final List<String> DESCRIPTIONS =
      List.of(
          "The most threads that one load or query uses",
          "The heap that one load or query may fill, such as 512m",
          "The seconds that a change waits for another writer",
          "Whether the totals kept for each day may stand in for rows",
          "Whether the store stays open after its last connection, until the JVM ends",
          "Whether SQL may read and write files outside the store",
          "The date that stands for today, such as 2024-02-29");

  /**
   * A directory's name may hold these signs too, so they count only where a property may follow.
   */
  private static final Pattern BEFORE_PROPERTY = Pattern.compile("[?&;](?=\\w+=|$)|\\?(?=\\w+$)");

  public static boolean isOurs(String url) {
    return url.regionMatches(true, 0, PREFIX, 0, PREFIX.length());
  }

  public static ConnectionUrl of(String url, @Nullable Properties properties) throws SQLException {
    String directory = isOurs(url) ? pieces(url)[0] : "";
    if (directory.isBlank() || directory.equals(":memory:")) {
      throw SqlErrors.cannotConnect(
          "The URL must name a directory, as in jdbc:daybook:DIR, or a store in memory, as in jdbc:daybook:mem:NAME, but is "
              + url);
    }
    // Otherwise a mistyped property would open a new, empty store of that name.
    if (directory.matches("[^?]*\\?[^=]*=.*") && !new File(directory).isDirectory()) {
      throw noSuchProperty(directory.substring(directory.indexOf('?') + 1).split("=", 2)[0]);
    }
    Map<String, String> given = given(url, properties);
    try {
      StoreOptions options = StoreOptions.defaults();
      String threads = given.get(THREADS);
      if (threads != null) {
        options = options.withThreads(count(THREADS, threads));
      }
      String memory = given.get(MEMORY);
      if (memory != null) {
        options = options.withMemoryBytes(bytes(memory));
      }
      String lockWait = given.get(LOCK_WAIT);
      if (lockWait != null) {
        options = options.withLockWait(Duration.ofSeconds(count(LOCK_WAIT, lockWait)));
      }
      String today = given.get(TODAY);
      return new ConnectionUrl(
          url,
          StorePlace.of(directory),
          options,
          isTrue(STORED_TOTALS, given.getOrDefault(STORED_TOTALS, "true")),
          isTrue(KEEP_OPEN, given.getOrDefault(KEEP_OPEN, "false")),
          isTrue(FILE_ACCESS, given.getOrDefault(FILE_ACCESS, "true")),
          today == null ? null : date(today));
    } catch (IllegalArgumentException e) {
      throw SqlErrors.cannotConnect(String.valueOf(e.getMessage()));
    }
  }

  public static DriverPropertyInfo[] describe(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    Map<String, String> given = given(url != null && isOurs(url) ? url : PREFIX, properties);
    DriverPropertyInfo[] described = new DriverPropertyInfo[NAMES.size()];
    for (int index = 0; index < described.length; index++) {
      described[index] = new DriverPropertyInfo(NAMES.get(index), given.get(NAMES.get(index)));
      described[index].description = DESCRIPTIONS.get(index);
    }
    for (String name : List.of(STORED_TOTALS, KEEP_OPEN, FILE_ACCESS)) {
      described[NAMES.indexOf(name)].choices = new String[] {"true", "false"};
    }
    return described;
  }

  private static String[] pieces(String url) {
    return BEFORE_PROPERTY.split(url.substring(PREFIX.length()), -1);
  }

  /** Tools add properties of their own, so an unknown one is an error only in the URL. */
  private static Map<String, String> given(String url, @Nullable Properties properties)
      throws SQLException {
    Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (properties != null) {
      properties
          .stringPropertyNames()
          .forEach(name -> given.put(name, properties.getProperty(name)));
      properties.forEach((name, value) -> given.put(name.toString(), value.toString()));
    }
    String[] pieces = pieces(url);
    for (int index = 1; index < pieces.length; index++) {
      if (pieces[index].isEmpty()) {
        continue;
      }
      String[] pair = pieces[index].split("=", 2);
      if (NAMES.stream().noneMatch(pair[0]::equalsIgnoreCase)) {
        throw noSuchProperty(pair[0]);
      }
      if (pair.length == 1) {
        throw SqlErrors.cannotConnect("Give " + pair[0] + " a value, after an equals sign");
      }
      given.put(pair[0], pair[1]);
    }
    given.replaceAll((name, value) -> value.strip().toLowerCase(Locale.ROOT));
    given.values().removeIf(String::isEmpty);
    return given;
  }

  private static int count(String name, String text) throws SQLException {
    if (!text.matches("[0-9]{1,9}")) {
      throw wrong(name, "a whole number", text);
    }
    return Integer.parseInt(text);
  }

  private static long bytes(String text) throws SQLException {
    return MemorySize.parse(text)
        .orElseThrow(() -> wrong(MEMORY, "a size such as 512m or 2g", text));
  }

  private static LocalDate date(String text) throws SQLException {
    try {
      return PackedDate.toLocalDate(PackedDate.of(LocalDate.parse(text)));
    } catch (DateTimeException | DaybookException e) {
      throw wrong(TODAY, "a date such as 2024-02-29", text);
    }
  }

  private static boolean isTrue(String name, String text) throws SQLException {
    if (!text.equals("true") && !text.equals("false")) {
      throw wrong(name, "true or false", text);
    }
    return text.equals("true");
  }

  private static SQLException noSuchProperty(String name) {
    return SqlErrors.cannotConnect(
        "There is no property \"%s\". The properties are %s."
            .formatted(name, String.join(", ", NAMES)));
  }

  private static SQLException wrong(String name, String wanted, String given) {
    return SqlErrors.cannotConnect(name + " takes " + wanted + ", not '" + given + "'");
  }
}
