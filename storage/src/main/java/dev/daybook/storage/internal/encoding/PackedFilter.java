package dev.daybook.storage.internal.encoding;

import dev.daybook.storage.internal.kernel.Words;

/**
 * Tests narrow packed values against a range without unpacking them, eight to a word. The even and
 * the odd values are taken apart, so that each has a free bit above it for a comparison to carry
 * into.
 */
final class PackedFilter {
  static final int MAX_WIDTH = Byte.SIZE;

  private PackedFilter() {}

  /**
   * Writes a bit for each value, set if it is from {@code low} to {@code high}, both of which fit
   * the width. The marks have a byte for each group of eight values.
   */
  static void mark(
      byte[] bytes,
      int start,
      int width,
      long low,
      long high,
      int firstGroup,
      int endGroup,
      byte[] marks) {
    long lanes = 1L | (1L << (2 * width)) | (1L << (4 * width)) | (1L << (6 * width));
    long carries = lanes << width;
    long values = carries - lanes;
    long toCarryFromLow = carries - low * lanes;
    long toCarryPastHigh = carries - (high + 1) * lanes;
    // A product brings the four pairs of carries side by side in the top byte. Those of narrow
    // values would collide, and take two.
    long firstAndThird = (3L << width) | (3L << (5 * width));
    long theirShifts = (1L << (56 - width)) | (1L << (60 - 5 * width));
    long otherShifts = (1L << (58 - 3 * width)) | (1L << (62 - 7 * width));
    long allShifts = theirShifts | otherShifts;
    int at = start + firstGroup * width;
    for (int group = firstGroup; group < endGroup; group++, at += width) {
      long word = Words.get(bytes, at);
      long even = word & values;
      long odd = (word >>> width) & values;
      long pairs =
          (((even + toCarryFromLow) ^ (even + toCarryPastHigh)) & carries)
              + ((((odd + toCarryFromLow) ^ (odd + toCarryPastHigh)) & carries) << 1);
      long gathered =
          width >= 4
              ? pairs * allShifts
              : ((pairs & firstAndThird) * theirShifts) | ((pairs & ~firstAndThird) * otherShifts);
      marks[group] = (byte) (gathered >>> 56);
    }
  }
}
