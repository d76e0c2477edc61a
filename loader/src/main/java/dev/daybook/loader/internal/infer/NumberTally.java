package dev.daybook.loader.internal.infer;

import dev.daybook.core.spelling.NumberScanner;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The sizes and oddities of a column's numbers, under one decimal mark. */
final class NumberTally {
  private static final int LARGEST_DOUBLE_DIGITS = 308;

  /** Each has a bit for every count of digits that a value had. */
  final BitSet wholeDigits = new BitSet();

  final BitSet typedPlaces = new BitSet();
  final BitSet neededPlaces = new BitSet();

  /** The first value in each currency, for the first two. */
  final Map<Long, SampleValue> currencies = new HashMap<>();

  boolean allIntegers = true;
  long withLeadingZero;
  @Nullable SampleValue leadingZero;
  @Nullable SampleValue dialled;

  /** The first value of each kind that {@link NumberScanner} tells apart. */
  @Nullable SampleValue code;

  @Nullable SampleValue rounded;
  @Nullable SampleValue noise;
  @Nullable SampleValue debit;
  @Nullable SampleValue credit;
  @Nullable SampleValue bare;

  /** A whole number past 64 bits, or any number past the range of a double. */
  @Nullable SampleValue tooLarge;

  @Nullable SampleValue tooLongForDouble;
  @Nullable SampleValue longestFraction;

  void add(NumberScanner number, boolean noisy, Supplier<SampleValue> sample) {
    int whole = number.wholeDigits();
    if (number.leastScale() >= neededPlaces.length()) {
      longestFraction = sample.get();
    }
    wholeDigits.set(whole);
    typedPlaces.set(number.scale());
    neededPlaces.set(number.leastScale());
    allIntegers &= number.isInteger();
    if (number.currency() != 0
        && currencies.size() < 2
        && !currencies.containsKey(number.currency())) {
      currencies.put(number.currency(), sample.get());
    }
    withLeadingZero += number.hasLeadingZero() ? 1 : 0;
    leadingZero = first(leadingZero, number.hasLeadingZero(), sample);
    dialled = first(dialled, number.isDialled(), sample);
    code = first(code, number.isCode(), sample);
    rounded = first(rounded, number.isRoundedWhole(), sample);
    noise = first(noise, noisy, sample);
    debit = first(debit, number.isDebit(), sample);
    credit = first(credit, number.isCredit(), sample);
    bare = first(bare, number.isBare(), sample);
    tooLarge =
        first(
            tooLarge,
            number.isInteger() ? !number.fitsLong(0) : whole > LARGEST_DOUBLE_DIGITS,
            sample);
    tooLongForDouble = first(tooLongForDouble, number.isTooLongForDouble(), sample);
  }

  void addAll(NumberTally other) {
    int longer = Integer.compare(other.neededPlaces.length(), neededPlaces.length());
    longestFraction =
        longer == 0
            ? SampleValue.earlier(longestFraction, other.longestFraction)
            : longer > 0 ? other.longestFraction : longestFraction;
    wholeDigits.or(other.wholeDigits);
    typedPlaces.or(other.typedPlaces);
    neededPlaces.or(other.neededPlaces);
    other.currencies.forEach(
        (currency, sample) -> currencies.merge(currency, sample, SampleValue::earlier));
    allIntegers &= other.allIntegers;
    withLeadingZero += other.withLeadingZero;
    leadingZero = SampleValue.earlier(leadingZero, other.leadingZero);
    dialled = SampleValue.earlier(dialled, other.dialled);
    code = SampleValue.earlier(code, other.code);
    rounded = SampleValue.earlier(rounded, other.rounded);
    noise = SampleValue.earlier(noise, other.noise);
    debit = SampleValue.earlier(debit, other.debit);
    credit = SampleValue.earlier(credit, other.credit);
    bare = SampleValue.earlier(bare, other.bare);
    tooLarge = SampleValue.earlier(tooLarge, other.tooLarge);
    tooLongForDouble = SampleValue.earlier(tooLongForDouble, other.tooLongForDouble);
  }

  /** Returns the currencies in the order in which they appear. */
  List<Long> currenciesInOrder() {
    return currencies.entrySet().stream()
        .sorted(
            Map.Entry.comparingByValue(
                Comparator.comparingInt(SampleValue::file).thenComparingLong(SampleValue::line)))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Returns the greatest count up to a limit, or 0. */
  static int most(BitSet counts, int limit) {
    return Math.max(0, counts.previousSetBit(Math.max(0, limit)));
  }

  static int most(BitSet counts) {
    return Math.max(0, counts.length() - 1);
  }

  boolean hasFraction() {
    return most(neededPlaces) > 0;
  }

  private static @Nullable SampleValue first(
      @Nullable SampleValue known, boolean isOne, Supplier<SampleValue> sample) {
    return known == null && isOne ? sample.get() : known;
  }
}
