package dev.daybook.loader.internal.infer;

import dev.daybook.core.spelling.DateOrder;
import dev.daybook.core.spelling.DecimalMark;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What the cells of a column have shown. Each thread gathers its own, and they are added up. */
final class ColumnProfile {
  /** The cells that are neither empty nor a word for a missing value. */
  long values;

  long missingWords;

  long numbers;
  long dates;
  long booleans;

  /** The dates whose year has two digits. */
  long shortYears;

  /** The values that may stand for a missing one, such as {@code ERROR} and {@code 0000-00-00}. */
  final DistinctValues words = new DistinctValues();

  /** The values that have digits, but are neither numbers nor dates. */
  final DistinctValues unread = new DistinctValues();

  @Nullable SampleValue firstValue;
  @Nullable SampleValue firstMissingWord;
  @Nullable SampleValue firstOtherThanNumber;
  @Nullable SampleValue firstCode;

  final Proofs<DecimalMark> marks = new Proofs<>();
  final NumberTally withPoint = new NumberTally();
  final NumberTally withComma = new NumberTally();

  final Proofs<DateOrder> orders = new Proofs<>();

  /** Dates with dots stand apart, since dots mean day first unless they prove otherwise. */
  final Proofs<DateOrder> dottedOrders = new Proofs<>();

  final ShortDates shortDates = new ShortDates();
  final Versions versions = new Versions();
  boolean hasTime;

  /** How many values each {@link FormatProbe} took. */
  final long[] fitting = new long[FormatProbe.values().length];

  NumberTally tally(@Nullable DecimalMark mark) {
    return mark == DecimalMark.COMMA ? withComma : withPoint;
  }

  /** Returns whether a count is at least half of the values, of which there are some. */
  boolean isMost(long count) {
    return count > 0 && 2 * count >= values;
  }

  long fitting(FormatProbe probe) {
    return fitting[probe.slot()];
  }

  void addAll(ColumnProfile other) {
    values += other.values;
    missingWords += other.missingWords;
    numbers += other.numbers;
    dates += other.dates;
    booleans += other.booleans;
    shortYears += other.shortYears;
    words.addAll(other.words);
    unread.addAll(other.unread);
    versions.addAll(other.versions);
    firstValue = SampleValue.earlier(firstValue, other.firstValue);
    firstMissingWord = SampleValue.earlier(firstMissingWord, other.firstMissingWord);
    firstOtherThanNumber = SampleValue.earlier(firstOtherThanNumber, other.firstOtherThanNumber);
    firstCode = SampleValue.earlier(firstCode, other.firstCode);
    marks.addAll(other.marks);
    withPoint.addAll(other.withPoint);
    withComma.addAll(other.withComma);
    orders.addAll(other.orders);
    dottedOrders.addAll(other.dottedOrders);
    shortDates.addAll(other.shortDates);
    hasTime |= other.hasTime;
    Arrays.setAll(fitting, slot -> fitting[slot] + other.fitting[slot]);
  }

  /** Returns whether the column is dates but for a few words, which may well be the majority. */
  boolean isDatesAmongWords() {
    return dates > 0
        && 5 * dates >= values
        && numbers + booleans + unread.count == 0
        && !words.truncated;
  }

  /**
   * Returns this profile, from fewer rows than an earlier one. A row that is left out still shows
   * how its file writes dates and numbers, and a column whose every date is bad stays one of dates.
   */
  ColumnProfile after(ColumnProfile earlier) {
    marks.borrow(earlier.marks);
    orders.borrow(earlier.orders);
    dottedOrders.borrow(earlier.dottedOrders);
    return values == 0 && earlier.isMost(earlier.dates) ? earlier : this;
  }
}
