package dev.daybook.loader.internal.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.Cancellation;
import dev.daybook.loader.contract.Limits;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lists the files below a folder in the order of their paths, each with its partition. */
public final class Folder {
  /** Orders paths within a folder as they are listed: by their first directory, then the next. */
  public static final Comparator<String> ORDER =
      Comparator.comparing(name -> name.replace('/', '\0'));

  /** What systems, unfinished downloads and writers of tables leave beside the data. */
  private static final Pattern NO_DATA =
      Pattern.compile(
          "\\..*|~\\$.*|Thumbs\\.db|desktop\\.ini|__MACOSX|lost\\+found"
              + "|.*\\.(part|partial|filepart|crdownload|tmp)"
              + "|_(SUCCESS|temporary|metadata|spark_metadata|common_metadata|(started|committed)_.*)");

  /** These folders also hold files whose rows were deleted, and only their log says which. */
  private static final Set<String> TABLE_LOGS = Set.of("_delta_log", ".hoodie");

  /** A store may lie among its files, and is never data. A new one has its lock first. */
  private static final Set<String> STORE_FILES = Set.of("daybook.store", "daybook.lock");

  private static final Pattern KEY_VALUE = Pattern.compile("([^=]+)=(.*)");
  private static final Pattern CALENDAR_KEY = Pattern.compile("(?i)month|week|day|hour|minute");
  private static final String HIVE_NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final int MOST_LEVELS = 64;

  private final Path root;
  private final Cancellation cancellation;
  private final Predicate<String> wanted;
  private final List<FolderFile> files = new ArrayList<>();

  private Folder(Path root, Predicate<String> wanted, Cancellation cancellation) {
    this.root = root;
    this.wanted = wanted;
    this.cancellation = cancellation;
  }

  /** Returns the files that have any content, of which there must be one. */
  public static List<Input> list(Path root, Cancellation cancellation, Consumer<String> notes) {
    List<Input> inputs = new ArrayList<>();
    for (FolderFile file : files(root, name -> true, cancellation)) {
      if (file.isEmpty()) {
        notes.accept(file.input().name() + " is skipped, since it is empty");
      } else {
        inputs.add(file.input());
      }
    }
    if (inputs.isEmpty()) {
      throw Refusal.of(root + " is a directory with no file to load");
    }
    return inputs;
  }

  /** Returns the files whose paths within the folder are wanted, and opens none of them. */
  public static List<FolderFile> files(
      Path root, Predicate<String> wanted, Cancellation cancellation) {
    Folder folder = new Folder(root, wanted, cancellation);
    try {
      folder.walk(root, "", partitionOf(root), new ArrayList<>());
    } catch (IOException e) {
      throw Refusal.cannot("read the folder " + root, e);
    }
    return folder.files;
  }

  /** Returns whether a file or a directory of this name is passed over. */
  public static boolean isNoData(String name) {
    return NO_DATA.matcher(name).matches();
  }

  /** Returns the columns of the {@code key=value} directories in which a path ends. */
  public static Map<String, String> partitionOf(@Nullable Path directory) {
    return directory == null
            || !KEY_VALUE.matcher(String.valueOf(directory.getFileName())).matches()
        ? Map.of()
        : inside(partitionOf(directory.getParent()), directory);
  }

  private void walk(Path directory, String prefix, Map<String, String> partition, List<Path> above)
      throws IOException {
    if (above.contains(directory.toRealPath())) {
      throw Refusal.of(directory + " is a link to a folder that holds it");
    }
    if (above.size() > MOST_LEVELS) {
      throw Limits.passed(
          root.toString(), "folders are nested deeper than the limit of " + MOST_LEVELS);
    }
    SortedMap<String, Path> entries = entries(directory);
    if (!Collections.disjoint(STORE_FILES, entries.keySet())) {
      if (above.isEmpty()) {
        throw Refusal.of(directory + " is a store, and not a folder of files to load");
      }
      return;
    }
    above.add(directory.toRealPath());
    for (Map.Entry<String, Path> entry : entries.entrySet()) {
      cancellation.check();
      String name = entry.getKey();
      if (TABLE_LOGS.contains(name)) {
        throw Refusal.of(
            directory
                + " is a table whose log, "
                + name
                + ", says which of its files count; export it as plain Parquet files");
      }
      if (!isNoData(name)) {
        visit(entry.getValue(), prefix.concat(name), partition, above);
      }
    }
    above.remove(above.size() - 1);
  }

  private void visit(Path path, String name, Map<String, String> partition, List<Path> above)
      throws IOException {
    FileStatus status;
    try {
      status = FileStatus.of(path);
    } catch (NoSuchFileException e) {
      // A download renames its temporary file at any moment.
      if (wanted.test(name)) {
        throw Refusal.cannot("read " + path, e);
      }
      return;
    }
    if (status.isDirectory()) {
      walk(path, name.concat("/"), inside(partition, path), above);
    } else if (wanted.test(name)) {
      files.add(new FolderFile(Input.inFolder(name, path, status.size(), partition), status));
    }
  }

  private static SortedMap<String, Path> entries(Path directory) throws IOException {
    SortedMap<String, Path> entries = new TreeMap<>();
    try (DirectoryStream<Path> listed = Files.newDirectoryStream(directory)) {
      for (Path entry : listed) {
        if (entries.put(nameOf(entry), entry) != null) {
          throw Refusal.of("The names of two files both read as " + entry + "; rename one");
        }
      }
    }
    return entries;
  }

  /** Gives a name the form of all stored text. ASCII has it, and spares loading the tables. */
  private static String nameOf(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.getBytes(UTF_8).length == name.length()
        ? name
        : Normalizer.normalize(name, Normalizer.Form.NFC);
  }

  private static Map<String, String> inside(Map<String, String> outer, Path directory) {
    Matcher pair = KEY_VALUE.matcher(String.valueOf(directory.getFileName()));
    if (!pair.matches()) {
      return outer;
    }
    String key = decode(pair.group(1));
    String value = pair.group(2).equals(HIVE_NULL) ? "" : decode(pair.group(2));
    Map<String, String> partition = new LinkedHashMap<>(outer);
    // The zero of month=03 is there for sorting, and does not make the month a code.
    partition.put(
        key, CALENDAR_KEY.matcher(key).matches() ? value.replaceFirst("^0(\\d)$", "$1") : value);
    return partition;
  }

  /** Undoes escapes such as {@code %3A}. A plus, and a percent sign that starts none, are text. */
  private static String decode(String text) {
    String escaped = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return Normalizer.normalize(URLDecoder.decode(escaped, UTF_8), Normalizer.Form.NFC);
  }
}
