package dev.daybook.query.internal.expression.aggregate;

import org.jspecify.annotations.Nullable;

/** An accumulator that knows which groups have had a value. */
public interface Validity {
  /** Sets the flag of each group that has had a value. There are no more flags than groups. */
  void markValid(boolean[] flags);

  /** Flags the groups with no value, whose results are null, or returns null if there are none. */
  default boolean @Nullable [] toNulls(int groups) {
    boolean[] flags = new boolean[groups];
    markValid(flags);
    boolean any = false;
    for (int group = 0; group < groups; group++) {
      flags[group] ^= true;
      any |= flags[group];
    }
    return any ? flags : null;
  }
}
