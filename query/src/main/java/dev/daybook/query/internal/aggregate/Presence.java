package dev.daybook.query.internal.aggregate;

import org.jspecify.annotations.Nullable;

/** Which groups have had a value. The others have a null result. */
final class Presence {
  private Presence() {}

  static boolean @Nullable [] toNulls(boolean[] present, int groups) {
    boolean[] nulls = null;
    for (int group = 0; group < groups; group++) {
      if (!present[group]) {
        nulls = nulls == null ? new boolean[groups] : nulls;
        nulls[group] = true;
      }
    }
    return nulls;
  }
}
