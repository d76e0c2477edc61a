package dev.daybook.core.batch;

import dev.daybook.core.simd.Words;

/**
 * Texts as keys of two longs. One of up to twelve bytes is its own key: eight bytes in the head,
 * and the rest in the tail, above its length. A longer one has its hash as the head. The lowest
 * bits of a tail are left free for a code, and no tail is 0.
 */
final class TextKeys {
  static final int CODE_BITS = 28;

  /** The tail of a text that is too long to be its own key. */
  static final long HASHED = 15L << CODE_BITS;

  static final long MIX = 0x9E3779B97F4A7C15L;

  /** The keys of this many rows stay in the fastest cache. */
  static final int ROWS = 256;

  private static final int INLINE_BYTES = 12;

  /** By the length of a text, the bits of its first eight bytes and of its next. */
  private static final long[] HEAD_MASKS = new long[16];

  private static final long[] TAIL_MASKS = new long[16];

  static {
    for (int length = 1; length <= INLINE_BYTES; length++) {
      HEAD_MASKS[length] = length < 8 ? (1L << (8 * length)) - 1 : -1;
      TAIL_MASKS[length] = length > 8 ? (1L << (8 * (length - 8))) - 1 : 0;
    }
  }

  final long[] heads = new long[ROWS];
  final long[] tails = new long[ROWS];

  /** Takes the keys of some rows. A null row gets that of a hashed text. */
  void read(Vector texts, int first, int count) {
    Dictionary source = texts.dictionary();
    byte[] bytes = source.bytes();
    long[] codes = texts.values();
    boolean[] nulls = texts.nulls();
    for (int i = 0; i < count; i++) {
      if (nulls != null && nulls[first + i]) {
        tails[i] = HASHED;
        continue;
      }
      int start = source.start((int) codes[first + i]);
      int length = source.end((int) codes[first + i]) - start;
      if (isQuick(bytes, start, length)) {
        heads[i] = quickHead(bytes, start, length);
        tails[i] = quickTail(bytes, start, length);
      } else {
        heads[i] = head(bytes, start, length);
        tails[i] = tail(bytes, start, length);
      }
    }
  }

  /** Returns whether a text is its own key, and two whole words can be read from its start. */
  static boolean isQuick(byte[] bytes, int start, int length) {
    return length <= INLINE_BYTES && start <= bytes.length - 2 * Long.BYTES;
  }

  static long quickHead(byte[] bytes, int start, int length) {
    return Words.get(bytes, start) & HEAD_MASKS[length & 15];
  }

  static long quickTail(byte[] bytes, int start, int length) {
    return inlineTail(Words.get(bytes, start + 8) & TAIL_MASKS[length & 15], length);
  }

  static long head(byte[] bytes, int start, int length) {
    return length > INLINE_BYTES
        ? hash(bytes, start, length)
        : word(bytes, start, Math.min(length, 8));
  }

  static long tail(byte[] bytes, int start, int length) {
    return length > INLINE_BYTES
        ? HASHED
        : inlineTail(length > 8 ? word(bytes, start + 8, length - 8) : 0, length);
  }

  private static long inlineTail(long bytesAfterHead, int length) {
    return (bytesAfterHead << 32) | ((length + 1L) << CODE_BITS);
  }

  /** Reads up to eight bytes as a long, with zeros above them. */
  private static long word(byte[] bytes, int start, int length) {
    if (start + 8 <= bytes.length) {
      return Words.get(bytes, start) & HEAD_MASKS[length];
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (bytes[start + i] & 0xFFL) << (8 * i);
    }
    return word;
  }

  /**
   * Takes several words a turn, perhaps the last again, since the end of a loop is hard to foresee.
   */
  private static long hash(byte[] bytes, int start, int length) {
    long hash = length;
    int last = start + length - Long.BYTES;
    for (int at = start; at < start + length; at += 6 * Long.BYTES) {
      hash = mix(mix(hash, bytes, at, last), bytes, at + 2 * Long.BYTES, last);
      hash = mix(hash, bytes, at + 4 * Long.BYTES, last);
    }
    return hash;
  }

  private static long mix(long hash, byte[] bytes, int at, int last) {
    long half = Long.rotateLeft((hash ^ Words.get(bytes, Math.min(at, last))) * MIX, 29);
    return Long.rotateLeft((half ^ Words.get(bytes, Math.min(at + Long.BYTES, last))) * MIX, 29);
  }
}
