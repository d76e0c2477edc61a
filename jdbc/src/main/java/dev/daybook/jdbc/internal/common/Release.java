package dev.daybook.jdbc.internal.common;

/** The version of the driver, which is that of the store. */
public final class Release {
  public static final int MAJOR = 0;
  public static final int MINOR = 1;
  public static final String VERSION = MAJOR + "." + MINOR + ".0";

  private Release() {}
}
