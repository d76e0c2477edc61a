package dev.daybook.loader.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.core.spelling.Spellings;
import dev.daybook.loader.contract.InputFormat;
import dev.daybook.loader.contract.Workbook;
import dev.daybook.loader.contract.WorkbookFormat;
import dev.daybook.loader.internal.csv.CsvSource;
import dev.daybook.loader.internal.format.TypedSource;
import dev.daybook.loader.internal.input.BinaryFiles;
import dev.daybook.loader.internal.input.Folder;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.input.Refusal;
import dev.daybook.loader.internal.json.JsonSource;
import dev.daybook.loader.internal.option.LoadOptions;
import dev.daybook.loader.internal.sheet.SheetChoice;
import dev.daybook.loader.internal.sheet.SheetSource;
import dev.daybook.loader.internal.source.Diagnostics;
import dev.daybook.loader.internal.source.PartitionedSource;
import dev.daybook.loader.internal.source.Source;
import dev.daybook.loader.internal.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what the caller named into files and sheets, finds the format of each, and opens it. */
final class Sources implements AutoCloseable {
  private static final int HEAD_BYTES = 4096;
  private static final String CSV = "csv";
  private static final String JSON_LINES = "jsonl";
  private static final Pattern OBJECT_START =
      Pattern.compile("\\s*\\{\\s*(\\}|\"([^\"]*\"\\s*:|[^\"]*$))");
  private static final Pattern ARRAY_START = Pattern.compile("\\s*\\[\\s*\\{\\s*\"");

  private final Job job;
  private final LoadOptions options;
  private final List<InputFormat> typedFormats = providers(InputFormat.class);
  private final List<WorkbookFormat> workbookFormats = providers(WorkbookFormat.class);
  private final List<SheetSource> sheets = new ArrayList<>();

  /** The workbook last used. It stays open, so that its sheets share one reading of its texts. */
  private @Nullable Workbook workbook;

  private @Nullable Path workbookPath;

  Sources(Job job) {
    this.job = job;
    options = job.options();
  }

  /** Puts the files of each folder in its place, and the chosen sheets in that of each workbook. */
  List<Input> expand(List<Input> named, Diagnostics diagnostics) {
    List<Input> inputs = new ArrayList<>();
    for (Input input : named) {
      List<Input> files =
          Files.isDirectory(input.path())
              ? Folder.list(input.path(), job.cancellation(), diagnostics::note)
              : List.of(input);
      for (Input file : files) {
        job.cancellation().check();
        inputs.addAll(
            workbookFormat(file).isEmpty()
                ? List.of(file)
                : SheetChoice.choose(file, sheetsOf(file), options.sheets, diagnostics));
      }
    }
    named.stream()
        .filter(
            input ->
                input.partition().isEmpty()
                    && !Files.isDirectory(input.path())
                    && !Folder.partitionOf(input.path().getParent()).isEmpty())
        .findFirst()
        .ifPresent(
            file ->
                diagnostics.note(
                    file.name()
                        + " lies in a key=value directory, which becomes a column only if the load names a folder"));
    if (!options.sheets.isEmpty()
        && !options.syncs
        && inputs.stream().allMatch(input -> input.sheet().isEmpty())) {
      throw Refusal.of("--sheet is for workbooks, and " + inputs.get(0).name() + " is not one");
    }
    return inputs;
  }

  /** Opens some of the inputs that {@link #expand} gave, for a table in this zone. */
  List<Source> open(List<Input> inputs, ZoneId zone) {
    // Sheets share the open workbook, so they take turns.
    if (inputs.stream().anyMatch(input -> input.sheet().isPresent())) {
      return inputs.stream().map(input -> open(input, zone)).toList();
    }
    Source[] sources = new Source[inputs.size()];
    job.engine()
        .workers()
        .run(sources.length, (worker, file) -> sources[file] = open(inputs.get(file), zone));
    return List.of(sources);
  }

  private Source open(Input input, ZoneId zone) {
    job.cancellation().check();
    Source source = input.sheet().isPresent() ? openSheet(input) : openFile(input, zone);
    return input.partition().isEmpty() ? source : new PartitionedSource(source);
  }

  @Override
  public void close() {
    sheets.forEach(SheetSource::close);
    closeWorkbook();
  }

  private Source openFile(Input input, ZoneId zone) {
    String stated = options.inputFormat;
    byte[] head = input.head(HEAD_BYTES);
    for (InputFormat format : typedFormats) {
      if (stated == null ? format.recognizes(head) : stated.equals(format.name())) {
        return new TypedSource(input, format, zone);
      }
    }
    if (stated != null && !stated.equals(CSV) && !stated.equals(JSON_LINES)) {
      String others =
          Stream.concat(
                  typedFormats.stream().map(InputFormat::name),
                  workbookFormats.stream().map(WorkbookFormat::name))
              .map(name -> ", " + name)
              .collect(Collectors.joining());
      throw Refusal.of(
          "--input-format cannot be "
              + Spellings.quote(stated)
              + "; the formats at hand are "
              + CSV
              + ", "
              + JSON_LINES
              + others);
    }
    BinaryFiles.refuse(input.name(), head, options.encoding);
    TextFile text = TextFile.of(input, options.encoding, options);
    return (stated == null ? isJsonLines(text) : stated.equals(JSON_LINES))
        ? new JsonSource(text, options, job.engine().workers(), job.cancellation())
        : new CsvSource(text, false, options, job.cancellation());
  }

  private Source openSheet(Input input) {
    SheetSource sheet = new SheetSource(input, workbook(input), options, job.cancellation());
    sheets.add(sheet);
    return sheet;
  }

  private Optional<WorkbookFormat> workbookFormat(Input input) {
    return workbookFormats.stream()
        .filter(
            format ->
                options.inputFormat == null
                    ? format.recognizes(input.head(HEAD_BYTES))
                    : options.inputFormat.equals(format.name()))
        .findFirst();
  }

  private List<Workbook.Sheet> sheetsOf(Input input) {
    Workbook open = workbook(input);
    return input.read(open::sheets);
  }

  private Workbook workbook(Input input) {
    if (workbook == null || !input.path().equals(workbookPath)) {
      closeWorkbook();
      WorkbookFormat format =
          workbookFormat(input)
              .orElseThrow(() -> Refusal.of(input.name() + " changed while it was being loaded"));
      workbook = input.read(() -> format.open(input.path()));
      workbookPath = input.path();
    }
    return workbook;
  }

  private void closeWorkbook() {
    try {
      if (workbook != null) {
        workbook.close();
      }
    } catch (IOException e) {
      throw Refusal.cannot("close " + workbookPath, e);
    } finally {
      workbook = null;
    }
  }

  private static <T> List<T> providers(Class<T> service) {
    List<T> providers = new ArrayList<>();
    ServiceLoader.load(service, service.getClassLoader()).forEach(providers::add);
    return providers;
  }

  private static boolean isJsonLines(TextFile text) {
    String start = new String(text.head(HEAD_BYTES), UTF_8);
    if (ARRAY_START.matcher(start).lookingAt()) {
      throw Refusal.of(
          text.input().name()
              + " is a JSON array; write it as JSON Lines, with one object on each line");
    }
    return OBJECT_START.matcher(start).lookingAt()
        || text.input().name().matches("(?is).*\\.(jsonl|ndjson)(\\.gz)?");
  }
}
