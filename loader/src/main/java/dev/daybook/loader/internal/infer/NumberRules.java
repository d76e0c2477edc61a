package dev.daybook.loader.internal.infer;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.core.spelling.DecimalMark;
import dev.daybook.core.spelling.NumberScanner;
import dev.daybook.loader.internal.column.Conversions;
import dev.daybook.loader.internal.column.Reading;
import dev.daybook.loader.internal.option.DeclaredType;
import dev.daybook.loader.internal.option.TableProperties;
import dev.daybook.loader.internal.source.Diagnostics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Chooses the decimal mark and the type of each column of numbers. */
final class NumberRules {
  private static final int DIGITS = DataType.MAX_STORED_DIGITS;
  private static final int MOST_WIDE_PADDING = 6;

  private final @Nullable DecimalMark stated;
  private final @Nullable DecimalMark fallback;
  private final Convention<DecimalMark> marks;
  private final TableProperties properties;
  private final Diagnostics diagnostics;

  NumberRules(
      @Nullable DecimalMark stated,
      boolean commaIsLikely,
      TableProperties properties,
      Diagnostics diagnostics) {
    this.stated = stated;
    this.properties = properties;
    this.diagnostics = diagnostics;
    fallback = commaIsLikely ? null : DecimalMark.POINT;
    marks =
        new Convention<>(
            List.of(DecimalMark.COMMA, DecimalMark.POINT),
            stated,
            properties,
            TableProperties.Property.DECIMAL_MARK);
  }

  /**
   * Returns whether a column of mostly numbers can be stored as numbers, and says why if not.
   *
   * @param nullOptions the options that would make null all words among the load's numbers and
   *     dates
   */
  boolean admits(InputColumn column, ColumnProfile profile, String nullOptions) {
    Map<DecimalMark, SampleValue> proofs = profile.marks.only;
    NumberTally tally =
        profile.tally(
            stated != null
                ? stated
                : proofs.containsKey(DecimalMark.COMMA) ? DecimalMark.COMMA : null);
    List<Long> currencies = tally.currenciesInOrder();
    SampleValue otherMark =
        stated != null ? proofs.get(stated.other()) : proofs.size() > 1 ? later(proofs) : null;
    boolean whole = !tally.hasFraction() && currencies.isEmpty();
    // A stray amount does not make a column of padded identifiers one of amounts.
    boolean padded = whole || profile.isMost(tally.withLeadingZero);
    String advice =
        profile.words.count > 0 && !nullOptions.isEmpty()
            ? "if such words stand for missing values, pass " + nullOptions
            : "if it stands for a missing value, name it with --null";
    return isNoIdentifier(column, padded ? tally.leadingZero : null, "has a leading zero")
        && isNoIdentifier(column, tally.dialled, "looks like a phone number")
        && isNoIdentifier(column, tally.tooLarge, "is too long for a number")
        && isNoIdentifier(column, whole ? tally.code : null, "is a code")
        && isNoIdentifier(column, whole ? profile.firstCode : null, "is a code")
        && isAbsent(column, profile.firstOtherThanNumber, "is not a number (" + advice + ")")
        && isAbsent(column, otherMark, "has another decimal mark than the rest")
        && isAbsent(column, tally.leadingZero, "has a leading zero")
        && isAbsent(
            column,
            currencies.size() > 1 ? tally.currencies.get(currencies.get(1)) : null,
            "is in a second currency");
  }

  void hear(ColumnProfile profile) {
    marks.hear(profile.marks);
  }

  Reading read(InputColumn column, ColumnProfile profile, boolean declared) {
    boolean markIsOpen = marks.isOpen(profile.marks);
    DecimalMark mark = marks.settle(column, profile.marks, fallback);
    NumberTally tally = profile.tally(mark);
    long currency = currency(column, tally);
    DeclaredType entry = column.declared();
    DataType inTable = column.tableType();
    DataType type;
    boolean placesAsTyped;
    if (entry != null && !entry.openScale()) {
      type = entry.type();
      placesAsTyped = false;
    } else if (entry != null || inTable != null) {
      boolean keepsTableType =
          inTable != null
              && inTable.isNumber()
              && (entry == null || inTable.kind() == DataType.Kind.DECIMAL);
      DataType least = inTable != null && keepsTableType ? inTable : Conversions.storedDecimal(0);
      // The zeros with which a file's own wide decimal is padded were not typed by anyone.
      int padding =
          column.keptPlaces() == InputColumn.ALL_PLACES
              ? MOST_WIDE_PADDING
              : Reading.Numbers.MOST_PADDED_PLACES;
      type = keepsTableType && holds(least, tally) ? least : widened(least, tally, padding);
      placesAsTyped = !keepsTableType;
    } else {
      type = newType(column, tally, currency != 0 && currency != NumberScanner.PERCENT);
      placesAsTyped = true;
    }
    if (!type.isNumber()) {
      return Reading.Texts.SETTLED;
    }
    Reading.Numbers reading =
        new Reading.Numbers(
            type,
            mark,
            currency,
            declared,
            placesAsTyped,
            column.keptPlaces(),
            tally.noise != null);
    new NumberWarnings(column, tally, diagnostics)
        .check(reading, markIsOpen ? profile.marks.ambiguous : null);
    return reading;
  }

  private DataType newType(InputColumn column, NumberTally tally, boolean money) {
    if (tally.allIntegers && !money) {
      return DataType.INT;
    }
    int room = DIGITS - NumberTally.most(tally.wholeDigits);
    if (NumberTally.most(tally.neededPlaces) <= room) {
      return Conversions.storedDecimal(scale(tally, room, Reading.Numbers.MOST_PADDED_PLACES));
    }
    SampleValue longest = requireNonNull(tally.longestFraction);
    if (!isAbsent(
            column, tally.tooLongForDouble, "is too long for a decimal with the column's places")
        || !isAbsent(
            column, money ? longest : null, "has more digits than an exact decimal holds")) {
      return DataType.STRING;
    }
    diagnostics.note(
        longest.in(column)
            + ", and the column needs more than the 18 digits of a decimal, so it is a double");
    return DataType.DOUBLE;
  }

  private static boolean holds(DataType type, NumberTally tally) {
    return !type.isExact()
        || (NumberTally.most(tally.neededPlaces) <= type.scale()
            && (type.kind() == DataType.Kind.INT
                || NumberTally.most(tally.wholeDigits) <= type.precision() - type.scale()));
  }

  /** Makes room for all the values that any decimal can hold. The others will be bad rows. */
  private static DataType widened(DataType least, NumberTally tally, int padding) {
    int room = DIGITS - NumberTally.most(tally.wholeDigits, DIGITS - least.scale());
    int scale = Math.max(least.scale(), scale(tally, room, padding));
    return scale == 0 && least.kind() == DataType.Kind.INT
        ? least
        : Conversions.storedDecimal(scale);
  }

  /** Keeps the places as they were typed, unless trailing zeros would crowd out whole digits. */
  private static int scale(NumberTally tally, int room, int padding) {
    return Math.max(
        NumberTally.most(tally.typedPlaces, Math.min(room, padding)),
        NumberTally.most(tally.neededPlaces, room));
  }

  private long currency(InputColumn column, NumberTally tally) {
    Optional<String> remembered = properties.get(TableProperties.Property.CURRENCY, column.name());
    if (remembered.isPresent() || tally.currencies.isEmpty()) {
      return remembered.map(NumberScanner::currencyNamed).orElse(0L);
    }
    long first = tally.currenciesInOrder().get(0);
    properties.put(
        TableProperties.Property.CURRENCY, column.name(), NumberScanner.currencyName(first));
    return first;
  }

  private static @Nullable SampleValue later(Map<DecimalMark, SampleValue> proofs) {
    SampleValue point = proofs.get(DecimalMark.POINT);
    SampleValue comma = proofs.get(DecimalMark.COMMA);
    return Objects.equals(SampleValue.earlier(point, comma), point) ? comma : point;
  }

  /** Text is the right type for identifiers, so it needs no warning. */
  private boolean isNoIdentifier(
      InputColumn column, @Nullable SampleValue obstacle, String problem) {
    return isAbsent(column, obstacle, problem, diagnostics::note);
  }

  private boolean isAbsent(InputColumn column, @Nullable SampleValue obstacle, String problem) {
    return isAbsent(column, obstacle, problem, diagnostics::warn);
  }

  private static boolean isAbsent(
      InputColumn column, @Nullable SampleValue obstacle, String problem, Consumer<String> remark) {
    if (obstacle != null) {
      remark.accept(
          obstacle.in(column)
              + ", which "
              + problem
              + ", so the whole column is text; to choose its type, pass --schema");
    }
    return obstacle == null;
  }
}
