package dev.daybook.loader.internal.csv;

import dev.daybook.core.simd.Words;
import dev.daybook.core.spelling.DecimalMark;
import dev.daybook.core.value.Names;
import dev.daybook.loader.contract.ColumnNames;
import dev.daybook.loader.contract.Limits;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.input.Refusal;
import dev.daybook.loader.internal.option.DeclaredType;
import dev.daybook.loader.internal.option.LoadOptions;
import dev.daybook.loader.internal.source.Diagnostics;
import dev.daybook.loader.internal.text.ByteSearch;
import dev.daybook.loader.internal.text.Chunk;
import dev.daybook.loader.internal.text.Lines;
import dev.daybook.loader.internal.text.TextFile;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the separator, the header and the names of a delimited file from its first rows. */
final class LayoutFinder {
  private static final int HEAD_BYTES = 1 << 16;
  private static final int LEAST_HEAD_LINES = 8;
  private static final Pattern SEPARATOR_HINT =
      Pattern.compile("\"?sep=([\\t -~])\"?[,;\\t ]*", Pattern.CASE_INSENSITIVE);

  /** In order of preference: a comma is the likeliest of them to be part of a value. */
  private static final List<Character> SEPARATORS = List.of('\t', ';', ',', '|');

  private final LoadOptions options;
  private final Diagnostics diagnostics;
  private final Input input;
  private TextFile text;
  private Chunk head;

  LayoutFinder(TextFile text, LoadOptions options, Diagnostics diagnostics) {
    this.text = text;
    this.options = options;
    this.diagnostics = diagnostics;
    input = text.input();
    head = readHead(text);
  }

  Layout find() {
    Character hinted = takeSeparatorHint();
    char delimiter =
        options.delimiter != null ? options.delimiter : hinted != null ? hinted : findSeparator();
    return find(Dialect.of(delimiter, options));
  }

  Layout find(Dialect dialect) {
    List<SampleRow> rows = SampleRow.readAll(head, dialect);
    if (rows.isEmpty()) {
      throw Refusal.of(input.name() + " is empty: it has no header and no rows");
    }
    HeaderFinder finder = new HeaderFinder(rows);
    // A caller who says where the table starts is taken at their word.
    int index =
        options.skipLines > 0 || (Boolean.FALSE.equals(options.header) && finder.looksLikeData(0))
            ? 0
            : finder.firstRow();
    SampleRow first = rows.get(index);
    text.validate(head, first.next());
    if (first.fault() != null) {
      throw Refusal.of(input.place(first.line()) + ": " + first.fault());
    }
    if (first.width() > Limits.COLUMNS + 1 || first.filled() > Limits.COLUMNS) {
      throw Limits.tooManyColumns(input.place(first.line()));
    }
    if (index > 0) {
      diagnostics.note(
          input.name()
              + ": skipped "
              + input.lines(text.line(), first.line() - 1)
              + " as a title above the table");
    }
    boolean hasHeader = options.header != null ? options.header : !finder.looksLikeData(index);
    if (!hasHeader && options.header == null) {
      diagnostics.note(
          input.name()
              + ": "
              + input.lines(first.line(), first.line())
              + " looks like data, so it is loaded as a row, as with --no-header."
              + " Name the columns with --schema, or pass --header if that line holds their names");
    }
    List<SampleRow> table = rows.subList(index, rows.size());
    int width = width(table, hasHeader);
    List<String> names = hasHeader ? first.cells().subList(0, width) : namesFromSchema(width);
    int firstData = hasHeader ? index + 1 : index;
    return new Layout(
        hasHeader
            ? text.skip(first.next(), first.nextLine())
            : text.skip(first.start(), first.line()),
        dialect,
        List.copyOf(names),
        hasHeader,
        IntStream.range(0, width).mapToObj(column -> finder.kindFrom(firstData, column)).toList(),
        wrappedColumns(rows.subList(firstData, rows.size()), width),
        width < first.width() || allowsTrailingSeparators(table, width),
        first.line() - 1);
  }

  private static Chunk readHead(TextFile text) {
    for (int length = HEAD_BYTES; ; length = Math.min(Chunk.MOST_BYTES, 4 * length)) {
      Chunk head = Chunk.of(text.head(length), text.line());
      if (head.end < length) {
        return head;
      }
      if (length == Chunk.MOST_BYTES || Lines.count(head.bytes, 0, head.end) >= LEAST_HEAD_LINES) {
        head.end = Lines.lastStart(head.bytes, 0, head.end - 1);
        if (head.end < 0) {
          throw Limits.rowTooLong(text.input().name() + " line " + text.line());
        }
        return head;
      }
    }
  }

  private @Nullable Character takeSeparatorHint() {
    int lineEnd = Lines.endFrom(head.bytes, 0, head.end);
    Matcher hint = SEPARATOR_HINT.matcher(head.text(0, lineEnd));
    if (!hint.matches()) {
      return null;
    }
    text = text.skip(Lines.after(head.bytes, lineEnd, head.end), text.line() + 1);
    head = readHead(text);
    return hint.group(1).charAt(0);
  }

  /** Picks the separator that splits the most rows, and splits them most evenly. */
  private char findSeparator() {
    char best = options.decimalMark == DecimalMark.COMMA ? ';' : ',';
    long bestScore = 0;
    List<SampleRow> bestRows = List.of();
    for (char separator : SEPARATORS) {
      if (ByteSearch.indexOf(head.bytes, 0, head.end, Words.repeat(separator)) == head.end) {
        continue;
      }
      List<SampleRow> rows = SampleRow.readAll(head, Dialect.of(separator, options));
      List<SampleRow> split =
          rows.stream().filter(row -> row.fault() == null && row.width() > 1).toList();
      if (split.isEmpty()) {
        continue;
      }
      boolean splitsFirst = rows.get(0).width() > 1;
      boolean inNumbers = separator == ',' && options.decimalMark == DecimalMark.COMMA;
      if (!splitsFirst && (inNumbers || split.size() < 2 || 4 * split.size() < rows.size())) {
        continue;
      }
      int width = SampleRow.usualWidth(split);
      long even = split.stream().filter(row -> row.width() == width).count();
      long score = 1000 * (split.size() + even) / rows.size();
      if (score > bestScore
          || (score == bestScore && best != '\t' && typedShare(split) > typedShare(bestRows))) {
        bestRows = split;
        best = separator;
        bestScore = score;
      }
    }
    return best;
  }

  /** Returns how many of the cells are numbers or dates, which a wrong separator cuts or joins. */
  private static double typedShare(List<SampleRow> rows) {
    return rows.stream()
        .flatMap(row -> row.cells().stream())
        .mapToInt(cell -> CellKind.of(cell).isTyped() ? 1 : 0)
        .average()
        .orElse(0);
  }

  /** Returns the columns, without those at the end that have neither a name nor a value. */
  private int width(List<SampleRow> table, boolean hasHeader) {
    int width = table.get(0).width();
    int filled =
        table.stream()
            .filter(row -> row.width() <= width)
            .mapToInt(SampleRow::filled)
            .max()
            .orElse(width);
    // With no names to go by, only the very last field can be told from an empty column.
    return hasHeader
        ? filled
        : Math.max(filled, options.schema.size() == width ? width : width - 1);
  }

  /**
   * An empty field past the last column is what a stray separator inside the row also gives, when
   * the row's last value is missing. So it passes only where it is the rule, or none is missing.
   */
  private static boolean allowsTrailingSeparators(List<SampleRow> table, int width) {
    long trailing =
        table.stream().filter(row -> row.width() > width && row.filled() <= width).count();
    return 2 * trailing >= table.size() - 1
        || table.stream().allMatch(row -> row.width() != width || row.filled() == width);
  }

  /** Where every column is wrapped, amounts and dates among them, the wrapping says nothing. */
  private static BitSet wrappedColumns(List<SampleRow> rows, int width) {
    BitSet any = new BitSet();
    BitSet codes = new BitSet();
    for (SampleRow row : rows) {
      any.or(row.wrapped());
      row.wrapped().stream().filter(column -> row.cell(column).matches("\\d+")).forEach(codes::set);
    }
    return width > 1 && any.cardinality() >= width ? new BitSet() : codes;
  }

  private List<String> namesFromSchema(int width) {
    List<String> byPlace = IntStream.range(0, width).mapToObj(ColumnNames::byPlace).toList();
    List<String> declared = options.schema.stream().map(DeclaredType::name).toList();
    if (declared.stream().allMatch(column -> byPlace.contains(Names.fold(column)))) {
      return byPlace;
    }
    return IntStream.range(0, width)
        .mapToObj(index -> index < declared.size() ? declared.get(index) : byPlace.get(index))
        .toList();
  }
}
