package dev.daybook.query.internal.expression.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A bitset for each group, over one range of longs that they share. */
final class GroupBits {
  /** An int can number the bits of this many words. */
  private static final int MOST_WORDS = 1 << 25;

  private long[] @Nullable [] sets = {};
  private long firstWord;
  private int words;
  private int setCount;

  static double bytesFor(long min, long max, int groups) {
    return ((max >> 6) - (min >> 6) + 1.0) * Long.BYTES * groups;
  }

  void reserve(int capacity) {
    sets = Arrays.copyOf(sets, capacity);
  }

  /** Widens the range, unless a set for every group would then pass the given size. */
  boolean cover(long min, long max, long mostBytes) {
    long first = words == 0 ? min >> 6 : Math.min(firstWord, min >> 6);
    long end = words == 0 ? (max >> 6) + 1 : Math.max(firstWord + words, (max >> 6) + 1);
    // Room to spare, so that a value that keeps rising costs few copies.
    first -= first < firstWord ? words / 2 : 0;
    end += end > firstWord + words ? words / 2 : 0;
    if (end - first > Math.min(MOST_WORDS, mostBytes / Long.BYTES / sets.length)) {
      return false;
    }
    if (end - first > words) {
      for (int group = 0; group < sets.length; group++) {
        long[] old = sets[group];
        if (old != null) {
          long[] wider = new long[(int) (end - first)];
          System.arraycopy(old, 0, wider, (int) (firstWord - first), words);
          sets[group] = wider;
        }
      }
      firstWord = first;
      words = (int) (end - first);
    }
    return true;
  }

  void add(int group, long[] values, int rows) {
    long[] set = set(group);
    int first = (int) (firstWord << 6);
    for (int row = 0; row < rows; row++) {
      int bit = (int) values[row] - first;
      set[bit >>> 6] |= 1L << bit;
    }
  }

  void add(int[] groups, long[] values, int rows) {
    for (int row = 0; row < rows; row++) {
      set(groups[row])[(int) ((values[row] >> 6) - firstWord)] |= 1L << values[row];
    }
  }

  /**
   * Adds the sets of another, and returns false, with none added, if they would pass the given
   * size.
   */
  boolean merge(GroupBits other, int[] into, int count, long mostBytes) {
    if (other.words > 0
        && !cover(other.firstWord << 6, ((other.firstWord + other.words) << 6) - 1, mostBytes)) {
      return false;
    }
    for (int group = 0; group < count; group++) {
      long[] theirs = other.sets[group];
      if (theirs != null) {
        long[] ours = set(into[group]);
        int shift = (int) (other.firstWord - firstWord);
        for (int word = 0; word < theirs.length; word++) {
          ours[word + shift] |= theirs[word];
        }
      }
    }
    return true;
  }

  int groups() {
    return sets.length;
  }

  int count(int group) {
    long[] set = sets[group];
    int count = 0;
    for (int word = 0; set != null && word < set.length; word++) {
      count += Long.bitCount(set[word]);
    }
    return count;
  }

  long[] members(int group) {
    long[] members = new long[count(group)];
    int found = 0;
    for (int word = 0; found < members.length; word++) {
      for (long bits = set(group)[word]; bits != 0; bits &= bits - 1) {
        members[found++] = ((firstWord + word) << 6) + Long.numberOfTrailingZeros(bits);
      }
    }
    return members;
  }

  long retainedBytes() {
    return 8L * sets.length + (8L * words + 16) * setCount;
  }

  private long[] set(int group) {
    long[] set = sets[group];
    if (set == null) {
      set = new long[words];
      sets[group] = set;
      setCount++;
    }
    return set;
  }
}
