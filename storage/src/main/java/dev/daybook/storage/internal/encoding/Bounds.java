package dev.daybook.storage.internal.encoding;

/** The least and the greatest of some longs. With none, the least is above the greatest. */
public record Bounds(long min, long max) {
  public static final Bounds NONE = new Bounds(Long.MAX_VALUE, Long.MIN_VALUE);

  public static Bounds of(long[] values, int count) {
    return of(values, 0, count);
  }

  public static Bounds of(long[] values, int from, int to) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      long value = values[i];
      if (value < min) {
        min = value;
      }
      if (value > max) {
        max = value;
      }
    }
    return new Bounds(min, max);
  }

  /**
   * Gives each null row the value before it, so that it neither widens the bounds nor breaks a run.
   * Returns the number of nulls.
   */
  public static int coverNulls(long[] values, boolean[] nulls, int count) {
    int first = 0;
    while (first < count && nulls[first]) {
      first++;
    }
    long last = first < count ? values[first] : 0;
    int nullCount = 0;
    for (int i = 0; i < count; i++) {
      last = nulls[i] ? last : values[i];
      values[i] = last;
      nullCount += nulls[i] ? 1 : 0;
    }
    return nullCount;
  }

  /** Returns the distance between the bounds, which is unsigned. */
  public long range() {
    return max - min;
  }

  public Bounds union(Bounds other) {
    return new Bounds(Math.min(min, other.min), Math.max(max, other.max));
  }
}
