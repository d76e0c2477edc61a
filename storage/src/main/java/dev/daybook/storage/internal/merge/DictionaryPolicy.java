package dev.daybook.storage.internal.merge;

import dev.daybook.core.batch.Dictionary;

/** Judges whether a column's texts repeat often enough to be worth a dictionary. */
public final class DictionaryPolicy {
  /** With fewer distinct texts than this, a dictionary is cheap whatever it saves. */
  private static final int FEW_TEXTS = 1 << 17;

  /** A text longer than this is more likely prose than a key that rows are grouped by. */
  private static final int KEY_BYTES = 20;

  /** A dictionary is read whole, so one of long texts is kept only while it is small. */
  private static final int SMALL_BYTES = 1 << 20;

  private static final int LONG_TEXT_BYTES = 256;

  /** A scan holds a dictionary of each column at once, so none may be far above its share. */
  private static final int MOST_SHARES = 2;

  private static final int BYTES_PER_ENTRY = 8;

  private DictionaryPolicy() {}

  /**
   * Returns whether to stop looking for repeats, given that {@code added} of the latest {@code
   * rows} texts were new. Keys drawn from a few million look all new at first, so they get longer.
   */
  public static boolean isHopeless(Dictionary seen, int added, int rows) {
    if (seen.size() < FEW_TEXTS) {
      return false;
    }
    boolean prose = seen.end(seen.size() - 1) > (long) KEY_BYTES * seen.size();
    return prose ? added > 0.75 * rows : seen.size() >= 4 * FEW_TEXTS && added > 0.9 * rows;
  }

  /**
   * Returns whether a whole segment is better off without a dictionary, given the column's share of
   * a scan's memory.
   */
  static boolean isBetterPlain(Dictionary distinct, int rows, long shareBytes) {
    long bytes = distinct.size() == 0 ? 0 : distinct.end(distinct.size() - 1);
    if (bytes + (long) BYTES_PER_ENTRY * distinct.size() > MOST_SHARES * shareBytes) {
      return true;
    }
    boolean isLong = bytes > Math.max(SMALL_BYTES, (long) LONG_TEXT_BYTES * distinct.size());
    return (isLong || distinct.size() >= FEW_TEXTS || bytes > shareBytes)
        && distinct.size() > 0.75 * rows;
  }
}
