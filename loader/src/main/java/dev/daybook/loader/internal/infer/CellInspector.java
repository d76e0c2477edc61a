package dev.daybook.loader.internal.infer;

import dev.daybook.DataType;
import dev.daybook.core.spelling.CalendarWords;
import dev.daybook.core.spelling.DateOrder;
import dev.daybook.core.spelling.DateScanner;
import dev.daybook.core.spelling.DecimalMark;
import dev.daybook.core.spelling.FloatNoise;
import dev.daybook.core.spelling.NumberScanner;
import dev.daybook.core.spelling.Spaces;
import dev.daybook.core.spelling.TimeReader;
import dev.daybook.core.spelling.TruthWords;
import dev.daybook.loader.internal.column.PlainNumbers;
import dev.daybook.loader.internal.column.PlainTimes;
import dev.daybook.loader.internal.source.Cells;
import dev.daybook.loader.internal.source.MissingWords;
import dev.daybook.loader.internal.source.Rows;
import dev.daybook.loader.internal.source.Source;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the profile of one column of one file, on one thread. */
final class CellInspector {
  /** A code such as {@code C536379} or {@code EC2 5NT}, but not {@code 12 KG}. */
  private static final Pattern CODE =
      Pattern.compile("(?!\\d+ )(?=.*[A-Z])(?=.*\\d)[A-Z\\d][A-Z\\d _/-]*");

  /** Looking is slow, and a column with this many other texts and no code has few if any. */
  private static final int MOST_LOOKS_FOR_CODE = 1000;

  final ColumnProfile profile = new ColumnProfile();

  private final Source source;
  private final int file;
  private final @Nullable DecimalMark fixedMark;
  private final Map<FormatProbe, TimeReader> probes;
  private final NumberScanner number = new NumberScanner();
  private final DateScanner date;
  private final int keptPlaces;
  private final Supplier<SampleValue> here = this::sample;

  /** By places, a bit for each length of plain number that has nothing more to tell. */
  private final int[] knownShapes = new int[DataType.MAX_STORED_DIGITS];

  private Cells cells = new Cells(0);
  private IntToLongFunction lines = row -> 0;
  private int row;

  CellInspector(
      InputColumn column,
      Source source,
      int file,
      Map<FormatProbe, TimeReader> probes,
      CalendarWords words) {
    date = new DateScanner(words);
    keptPlaces = column.keptPlaces();
    this.source = source;
    this.file = file;
    this.probes = probes;
    fixedMark = source.decimalMark().orElse(null);
  }

  void inspect(Cells column, Rows rows) {
    cells = column;
    lines = rows::line;
    for (row = 0; row < rows.size(); row++) {
      if (column.starts[row] < column.ends[row]) {
        inspect(column.bytes, column.starts[row], column.ends[row]);
      }
    }
  }

  private void inspect(byte[] bytes, int start, int end) {
    if (isPlainNumber(bytes, start, end)) {
      profile.numbers++;
    } else if (PlainTimes.read(bytes, start, end) != TimeReader.INVALID) {
      profile.hasTime |= end - start > PlainTimes.DATE_BYTES;
      profile.dates++;
      noteOtherThanNumber();
    } else if (isNumber(bytes, start, end)) {
      profile.numbers++;
    } else if (MissingWords.isMissingAmongValues(bytes, start, end)) {
      if (Spaces.skip(bytes, start, end) < end && profile.missingWords++ == 0) {
        profile.firstMissingWord = sample();
      }
      return;
    } else {
      if (isDate(bytes, start, end)) {
        profile.dates++;
        if (bytes[start] == '0' && cells.text(row).startsWith("0000-00")) {
          profile.words.add(cells, row);
        }
      } else if (TruthWords.read(bytes, start, end, false) != TruthWords.NEITHER) {
        profile.booleans++;
      } else if (bytes[start] != '#' && cells.hasDigit(row)) {
        profile.unread.add(cells, row);
        noteCode();
      } else {
        profile.words.add(cells, row);
      }
      noteOtherThanNumber();
    }
    if (profile.values++ == 0) {
      profile.firstValue = sample();
    }
    if (!probes.isEmpty()) {
      probes.forEach(
          (probe, reader) ->
              profile.fitting[probe.slot()] +=
                  reader.read(bytes, start, end) == TimeReader.INVALID ? 0 : 1);
    }
  }

  private boolean isPlainNumber(byte[] bytes, int signed, int end) {
    int start = bytes[signed] == '-' ? signed + 1 : signed;
    long plain = PlainNumbers.read(bytes, start, end, '.');
    if (plain == PlainNumbers.NOT_PLAIN) {
      return false;
    }
    int places = PlainNumbers.places(plain);
    if (FloatNoise.isIn(PlainNumbers.digits(plain), places)) {
      return false;
    }
    int shape = 1 << (end - start);
    // A zero at either end makes a number smaller than its shape, and 0.125 proves what 1.125 does
    // not.
    boolean zeroFirst = bytes[start] == '0';
    if ((knownShapes[places] & shape) != 0 && !(zeroFirst && places == 3)) {
      return true;
    }
    if (!zeroFirst && (places == 0 || bytes[end - 1] != '0')) {
      boolean isNumber = isNumber(bytes, signed, end);
      knownShapes[places] |= isNumber ? shape : 0;
      return isNumber;
    }
    return false;
  }

  private boolean isNumber(byte[] bytes, int start, int end) {
    boolean point =
        number.scan(bytes, start, end, fixedMark != null ? fixedMark : DecimalMark.POINT);
    boolean noisy = point && number.dropFloatNoise(keptPlaces);
    if (point) {
      profile.withPoint.add(number, noisy, here);
    }
    if (fixedMark != null || (point && !number.isMarked())) {
      if (point) {
        profile.withComma.add(number, noisy, here);
      }
      return point;
    }
    boolean comma = number.scan(bytes, start, end, DecimalMark.COMMA);
    if (comma) {
      profile.withComma.add(number, number.dropFloatNoise(keptPlaces), here);
    }
    if (point && comma) {
      profile.marks.leaveOpen(here);
    } else if (point || comma) {
      profile.marks.prove(point ? DecimalMark.POINT : DecimalMark.COMMA, here);
    }
    return point || comma;
  }

  private boolean isDate(byte[] bytes, int start, int end) {
    if (!date.scan(bytes, start, end)) {
      return false;
    }
    profile.hasTime |= date.hasTime();
    profile.shortYears += date.hasShortYear() ? 1 : 0;
    profile.versions.add(date);
    if (date.needsOrder()) {
      profile.shortDates.add(date);
      Proofs<DateOrder> proofs = date.isDotted() ? profile.dottedOrders : profile.orders;
      boolean dayFirst = date.fits(DateOrder.DAY_FIRST);
      if (dayFirst && date.fits(DateOrder.MONTH_FIRST)) {
        proofs.leaveOpen(here);
      } else {
        proofs.prove(dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST, here);
      }
    }
    return true;
  }

  private void noteOtherThanNumber() {
    if (profile.firstOtherThanNumber == null) {
      profile.firstOtherThanNumber = sample();
    }
  }

  private void noteCode() {
    if (profile.firstCode == null
        && profile.unread.count <= MOST_LOOKS_FOR_CODE
        && CODE.matcher(cells.text(row)).matches()) {
      profile.firstCode = sample();
    }
  }

  private SampleValue sample() {
    long line = lines.applyAsLong(row);
    return new SampleValue(file, line, source.place(line), cells.text(row));
  }
}
