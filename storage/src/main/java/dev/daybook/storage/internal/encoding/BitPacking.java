package dev.daybook.storage.internal.encoding;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Stores each value's distance from a base in a fixed number of bits, the lowest bit first. Any
 * value is then one unaligned load away, so an array needs {@link #PADDING} bytes after the last.
 */
public final class BitPacking {
  public static final int PADDING = Long.BYTES;

  /** The widest value that one load reaches from any bit of a byte. Wider ones take 64 bits. */
  private static final int MAX_UNALIGNED_WIDTH = 57;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private BitPacking() {}

  /** Returns the width that holds every distance up to an unsigned range. */
  public static int width(long range) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(range);
    return bits > MAX_UNALIGNED_WIDTH ? Long.SIZE : bits;
  }

  public static int byteCount(int count, int width) {
    return (count * width + 7) >>> 3;
  }

  public static void pack(long[] values, int count, long base, int width, byte[] into) {
    long word = 0;
    int used = 0;
    int at = 0;
    for (int i = 0; i < count; i++) {
      long distance = values[i] - base;
      word |= distance << used;
      used += width;
      if (used >= Long.SIZE) {
        WORD.set(into, at, word);
        at += Long.BYTES;
        used -= Long.SIZE;
        word = distance >>> 1 >>> (width - used - 1);
      }
    }
    WORD.set(into, at, word);
  }

  /** Returns the distance at an index, for values packed from byte {@code start} on. */
  public static long get(byte[] bytes, int start, int width, int index) {
    int bit = index * width;
    return ((long) WORD.get(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask(width);
  }

  /** Unpacks one value at a time, which is the quickest way to unpack a few. */
  public static void unpackFew(
      byte[] bytes, int start, int width, long base, int first, int count, long[] into, int at) {
    long mask = mask(width);
    int bit = first * width;
    for (int i = 0; i < count; i++, bit += width) {
      into[at + i] = base + (((long) WORD.get(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask);
    }
  }

  /** Unpacks {@code count} values from index {@code first} on. */
  public static void unpack(
      byte[] bytes, int start, int width, long base, int first, int count, long[] into) {
    int head = Math.min(count, -first & 7);
    int tail = head + ((count - head) & ~7);
    unpackFew(bytes, start, width, base, first, head, into, 0);
    // Eight values fill whole bytes.
    int from = start + ((first + head) >>> 3) * width;
    if (width <= 8) {
      unpackEightALoad(bytes, from, width, base, into, head, tail);
    } else if (width <= 16) {
      unpackFourALoad(bytes, from, width, base, into, head, tail);
    } else if (width <= 28) {
      unpackTwoALoad(bytes, from, width, base, into, head, tail);
    } else {
      unpackFew(bytes, from, width, base, 0, tail - head, into, head);
    }
    unpackFew(bytes, start, width, base, first + tail, count - tail, into, tail);
  }

  /** Unpacks the values at the indexes {@code first + offsets[i]}. */
  public static void gather(
      byte[] bytes,
      int start,
      int width,
      long base,
      int first,
      int[] offsets,
      int count,
      long[] into) {
    long mask = mask(width);
    for (int i = 0; i < count; i++) {
      int bit = (first + offsets[i]) * width;
      into[i] = base + (((long) WORD.get(bytes, start + (bit >>> 3)) >>> (bit & 7)) & mask);
    }
  }

  private static void unpackEightALoad(
      byte[] bytes, int from, int width, long base, long[] into, int first, int end) {
    long mask = mask(width);
    for (int i = first; i < end; i += 8, from += width) {
      long word = (long) WORD.get(bytes, from);
      spreadFour(word, width, mask, base, into, i);
      spreadFour(word >>> (4 * width), width, mask, base, into, i + 4);
    }
  }

  private static void unpackFourALoad(
      byte[] bytes, int from, int width, long base, long[] into, int first, int end) {
    long mask = mask(width);
    int half = width >>> 1;
    int shift = (width & 1) * 4;
    for (int i = first; i < end; i += 8, from += width) {
      spreadFour((long) WORD.get(bytes, from), width, mask, base, into, i);
      spreadFour((long) WORD.get(bytes, from + half) >>> shift, width, mask, base, into, i + 4);
    }
  }

  private static void unpackTwoALoad(
      byte[] bytes, int from, int width, long base, long[] into, int first, int end) {
    long mask = mask(width);
    int bit = 0;
    for (int i = first; i < end; i += 2, bit += 2 * width) {
      long word = (long) WORD.get(bytes, from + (bit >>> 3)) >>> (bit & 7);
      into[i] = base + (word & mask);
      into[i + 1] = base + ((word >>> width) & mask);
    }
  }

  private static void spreadFour(long word, int width, long mask, long base, long[] into, int at) {
    into[at] = base + (word & mask);
    word >>>= width;
    into[at + 1] = base + (word & mask);
    word >>>= width;
    into[at + 2] = base + (word & mask);
    word >>>= width;
    into[at + 3] = base + (word & mask);
  }

  private static long mask(int width) {
    return width == Long.SIZE ? -1 : (1L << width) - 1;
  }
}
