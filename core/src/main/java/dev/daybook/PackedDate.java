package dev.daybook;

import java.time.LocalDate;
import java.time.Year;
import java.util.Locale;

/**
 * Dates as the int {@code ((y - 1970) * 12 + m - 1) * 32 + d}, for years 1 to 9999.
 *
 * <p>Codes order like the calendar. They have holes, so {@code p + 1} and {@code p - q} are not day
 * arithmetic, and 0 is no date. The methods that take a code do not check it.
 */
public final class PackedDate {
  /** The code of 0001-01-01. */
  public static final int MIN = pack(1, 1, 1);

  /** The code of 9999-12-31. */
  public static final int MAX = pack(9999, 12, 31);

  /** Months from year 0 to 1970: counting from year 0 keeps every division non-negative. */
  private static final int EPOCH_MONTH = 1970 * 12;

  private static final byte[] DAYS_IN_MONTH = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

  private PackedDate() {}

  /** Returns whether the day exists and lies in years 1 to 9999. */
  public static boolean exists(int year, int month, int day) {
    return year >= 1
        && year <= 9999
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= DAYS_IN_MONTH[month - 1] || (day == 29 && Year.isLeap(year)));
  }

  /**
   * Packs a date.
   *
   * @throws DaybookException if the day does not exist or lies outside years 1 to 9999
   */
  public static int of(int year, int month, int day) {
    if (!exists(year, month, day)) {
      throw new DaybookException(
          DaybookException.Kind.BAD_VALUE,
          String.format(
              Locale.ROOT, "%04d-%02d-%02d is not a date in years 1 to 9999", year, month, day));
    }
    return pack(year, month, day);
  }

  /**
   * Packs a date.
   *
   * @throws DaybookException if it lies outside years 1 to 9999
   */
  public static int of(LocalDate date) {
    return of(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
  }

  /** Returns the year, 1 to 9999. */
  public static int year(int packed) {
    return ((packed >> 5) + EPOCH_MONTH) / 12;
  }

  /** Returns the quarter, 1 to 4. */
  public static int quarter(int packed) {
    return (month(packed) + 2) / 3;
  }

  /** Returns the month, 1 to 12. */
  public static int month(int packed) {
    return ((packed >> 5) + EPOCH_MONTH) % 12 + 1;
  }

  /** Returns the day of the month, 1 to 31. */
  public static int day(int packed) {
    return packed & 31;
  }

  /** Unpacks a date. */
  public static LocalDate toLocalDate(int packed) {
    return LocalDate.of(year(packed), month(packed), day(packed));
  }

  private static int pack(int year, int month, int day) {
    return ((year - 1970) * 12 + month - 1) * 32 + day;
  }
}
