package dev.daybook.storage.internal.batch;

import dev.daybook.DaybookException;
import dev.daybook.storage.internal.kernel.Words;

/**
 * Gives each distinct text a code, counting from 0 in the order first seen.
 *
 * <p>A slot is two longs. A text of up to twelve bytes sits in the slot itself, beside its length
 * and code, so finding it touches one cache line. A longer one leaves its hash there.
 */
public final class TextInterner {
  private static final long MIX = 0x9E3779B97F4A7C15L;
  private static final int INLINE_BYTES = 12;
  private static final int CODE_BITS = 28;
  private static final long CODE_MASK = (1L << CODE_BITS) - 1;

  /** Marks a hashed text. An inline one has its length plus one here, so no used slot is zero. */
  private static final long LONG_TEXT = 15L << CODE_BITS;

  private static final int NOT_FOUND = -1;

  /** Tables of up to this many longs stay in the cache, and are kept sparse to avoid collisions. */
  private static final int SPARSE_LENGTH = 1 << 15;

  /** By the length of an inline text, the bits of it in a slot's first long and in its second. */
  private static final long[] HEAD_MASKS = new long[16];

  private static final long[] TAIL_MASKS = new long[16];

  static {
    for (int length = 1; length <= INLINE_BYTES; length++) {
      HEAD_MASKS[length] = length < 8 ? (1L << (8 * length)) - 1 : -1;
      TAIL_MASKS[length] = length > 8 ? (1L << (8 * (length - 8))) - 1 : 0;
    }
  }

  private final DictionaryBuilder texts = new DictionaryBuilder();
  private long[] slots = new long[32];

  public int intern(Dictionary source, int code) {
    return intern(source.bytes(), source.start(code), source.end(code));
  }

  public int intern(byte[] source, int start, int end) {
    return lookUp(source, start, end, true);
  }

  /**
   * Interns the rows of a vector from {@code from} up to {@code to}, and writes their codes from
   * position {@code at} on. A null row gets 0.
   */
  public void internAll(Vector vector, int from, int to, long[] into, int at) {
    Dictionary source = vector.dictionary();
    long[] codes = vector.values();
    boolean[] nulls = vector.nulls();
    int shift = at - from;
    for (int row = from; row < to; row++) {
      into[row + shift] = nulls != null && nulls[row] ? 0 : glance(source, (int) codes[row]);
    }
    for (int row = from; row < to; row++) {
      if (into[row + shift] < 0) {
        into[row + shift] = intern(source, (int) codes[row]);
      }
    }
  }

  /**
   * Returns the code of an inline text that sits in its first slot, or a negative number. No branch
   * waits for the slot, so the cache misses of many rows overlap.
   */
  private long glance(Dictionary source, int code) {
    byte[] bytes = source.bytes();
    int start = source.start(code);
    int length = source.end(code) - start;
    if (length > INLINE_BYTES || start > bytes.length - 2 * Long.BYTES) {
      return NOT_FOUND;
    }
    long head = Words.get(bytes, start) & HEAD_MASKS[length & 15];
    long tail = tail(Words.get(bytes, start + 8) & TAIL_MASKS[length & 15], length);
    long[] table = slots;
    int slot = firstSlot(head, tail, table.length);
    long found = table[slot + 1] ^ tail;
    long difference = (table[slot] ^ head) | (found >>> CODE_BITS);
    return found | ((difference | -difference) >> 63);
  }

  private static long tail(long bytesAfterHead, int length) {
    return (bytesAfterHead << 32) | ((length + 1L) << CODE_BITS);
  }

  /** Returns the code of a text, or -1. Several threads may do this while none adds. */
  public int find(Dictionary source, int code) {
    return lookUp(source.bytes(), source.start(code), source.end(code), false);
  }

  public int size() {
    return texts.size();
  }

  public Dictionary snapshot() {
    return texts.snapshot();
  }

  public long retainedBytes() {
    return texts.retainedBytes() + 8L * slots.length;
  }

  private int lookUp(byte[] source, int start, int end, boolean add) {
    int length = end - start;
    long head;
    long tail;
    if (length <= INLINE_BYTES) {
      head = word(source, start, Math.min(length, 8));
      tail = tail(length > 8 ? word(source, start + 8, length - 8) : 0, length);
    } else {
      head = hash(source, start, end);
      tail = LONG_TEXT;
    }
    long[] table = slots;
    int slot = firstSlot(head, tail, table.length);
    for (long found; (found = table[slot + 1]) != 0; slot = (slot + 2) & (table.length - 1)) {
      if (table[slot] == head && (found & ~CODE_MASK) == tail) {
        int code = (int) (found & CODE_MASK);
        if (tail != LONG_TEXT || texts.holds(code, source, start, end)) {
          return code;
        }
      }
    }
    return add ? insert(slot, head, tail, texts.add(source, start, end)) : NOT_FOUND;
  }

  private int insert(int slot, long head, long tail, int code) {
    slots[slot] = head;
    slots[slot + 1] = tail | code;
    if ((slots.length < SPARSE_LENGTH ? 32L : 4L) * texts.size() > slots.length) {
      grow();
    }
    return code;
  }

  private void grow() {
    if (texts.size() > CODE_MASK / 2) {
      throw new DaybookException(
          DaybookException.Kind.LIMIT, "One column would hold over 134 million texts in memory");
    }
    long[] old = slots;
    slots = new long[2 * old.length];
    for (int from = 0; from < old.length; from += 2) {
      if (old[from + 1] != 0) {
        int slot = firstSlot(old[from], old[from + 1] & ~CODE_MASK, slots.length);
        while (slots[slot + 1] != 0) {
          slot = (slot + 2) & (slots.length - 1);
        }
        slots[slot] = old[from];
        slots[slot + 1] = old[from + 1];
      }
    }
  }

  private static int firstSlot(long head, long tail, int tableLength) {
    long mixed = head * MIX + tail;
    return (int) (((mixed ^ (mixed >>> 32)) * MIX) >>> 33) & (tableLength - 2);
  }

  /** Reads up to eight bytes as a long, with zeros above them. */
  private static long word(byte[] source, int start, int length) {
    if (start + 8 <= source.length) {
      return length == 0 ? 0 : Words.get(source, start) & (-1L >>> (64 - 8 * length));
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (source[start + i] & 0xFFL) << (8 * i);
    }
    return word;
  }

  private static long hash(byte[] source, int start, int end) {
    long hash = (long) end - start;
    for (int at = start; at < end - 8; at += 8) {
      hash = Long.rotateLeft((hash ^ Words.get(source, at)) * MIX, 29);
    }
    return hash ^ Words.get(source, end - 8);
  }
}
