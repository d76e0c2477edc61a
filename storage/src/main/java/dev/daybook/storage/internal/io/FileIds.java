package dev.daybook.storage.internal.io;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Random numbers that name files, so that no name is used twice, even by writers with no lock. */
public final class FileIds {
  public static final int DIGITS = 16;

  private FileIds() {}

  /** Returns a new positive id. */
  public static long next() {
    return Source.RANDOM.nextLong(1, Long.MAX_VALUE);
  }

  public static String name(long id, String suffix) {
    return HexFormat.of().toHexDigits(id).concat(suffix);
  }

  /** Returns whether a name has the form that {@link #name} gives. */
  public static boolean isName(String name) {
    for (int i = 0; i < DIGITS; i++) {
      if (i == name.length() || !HexFormat.isHexDigit(name.charAt(i))) {
        return false;
      }
    }
    return name.startsWith(".", DIGITS) || name.startsWith("-", DIGITS);
  }

  /** Returns the id that starts a name from {@link #name}. */
  public static long idOf(String name) {
    return HexFormat.fromHexDigitsToLong(name, 0, DIGITS);
  }

  /** Apart, so that a process that only reads never seeds it. */
  private static final class Source {
    static final SecureRandom RANDOM = new SecureRandom();
  }
}
