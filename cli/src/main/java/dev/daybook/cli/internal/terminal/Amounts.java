package dev.daybook.cli.internal.terminal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Counts, sizes and times as a person reads them, the same in every locale. */
public final class Amounts {
  private static final List<String> SIZE_UNITS = List.of("B", "kB", "MB", "GB", "TB");

  private Amounts() {}

  /** Writes {@code 1,234,567}. */
  public static String count(long count) {
    StringBuilder digits = new StringBuilder().append(count);
    for (int at = digits.length() - 3; at > (count < 0 ? 1 : 0); at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /** Writes {@code 1 row} or {@code 1,200 rows}. */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Writes {@code 412 B} or {@code 1.25 GB}, in powers of a thousand. */
  public static String size(long bytes) {
    BigDecimal size = threeDigits(BigDecimal.valueOf(bytes));
    int unit = Math.min((size.precision() - size.scale() - 1) / 3, SIZE_UNITS.size() - 1);
    return size.movePointLeft(3 * unit).toPlainString() + " " + SIZE_UNITS.get(unit);
  }

  /** Writes {@code 0.42 ms}, {@code 310 ms} or {@code 4.21 s}. */
  public static String time(long nanos) {
    BigDecimal millis = threeDigits(BigDecimal.valueOf(nanos / 10_000, 2));
    return millis.intValue() < 1000
        ? millis.toPlainString() + " ms"
        : millis.scaleByPowerOfTen(-3).toPlainString() + " s";
  }

  /** Returns how much is done in a second, to three digits. */
  public static long perSecond(long amount, long nanos) {
    return threeDigits(BigDecimal.valueOf(amount * 1e9 / Math.max(1, nanos))).longValue();
  }

  private static BigDecimal threeDigits(BigDecimal number) {
    return number.round(new MathContext(3));
  }
}
