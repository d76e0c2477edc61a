package dev.daybook.core.batch;

import static dev.daybook.core.batch.TextKeys.CODE_BITS;
import static dev.daybook.core.batch.TextKeys.HASHED;
import static dev.daybook.core.batch.TextKeys.MIX;

import dev.daybook.DaybookException;

/**
 * Gives each distinct text a code, counting from 0 in the order first seen. A slot is one of {@link
 * TextKeys} with its code, so finding a short text touches one cache line.
 */
public final class TextInterner {
  private static final long CODE_MASK = (1L << CODE_BITS) - 1;
  private static final int NOT_FOUND = -1;

  /** Tables of up to this many longs stay in the cache, and are kept sparse to avoid collisions. */
  private static final int SPARSE_LENGTH = 1 << 15;

  private final DictionaryBuilder texts = new DictionaryBuilder();
  private final TextKeys keys = new TextKeys();

  private final int[] places = new int[TextKeys.ROWS];
  private long[] slots;

  public TextInterner() {
    this(0);
  }

  /** Makes room for some texts at once, which spares moving them as the table grows. */
  public TextInterner(int expected) {
    slots = new long[Math.max(32, Integer.highestOneBit(8 * expected))];
  }

  public int intern(Dictionary source, int code) {
    return intern(source.bytes(), source.start(code), source.end(code));
  }

  public int intern(byte[] source, int start, int end) {
    int length = end - start;
    return intern(
        TextKeys.head(source, start, length),
        TextKeys.tail(source, start, length),
        source,
        start,
        end);
  }

  /**
   * Interns the rows of a vector from {@code from} up to {@code to}, and writes their codes from
   * position {@code at} on. A null row gets 0.
   */
  public void internAll(Vector vector, int from, int to, long[] into, int at) {
    for (int first = from; first < to; first += TextKeys.ROWS) {
      if (slots.length <= SPARSE_LENGTH && vector.nulls() == null) {
        first = findShort(vector, first, to, into, at - from);
      }
      int count = Math.min(TextKeys.ROWS, to - first);
      int position = at + first - from;
      keys.read(vector, first, count);
      placeKeys(count);
      if (slots.length > SPARSE_LENGTH) {
        fetchSlots(count, into, position);
      }
      if (glance(count, into, position) < 0) {
        internMissed(vector, first, count, into, position);
      }
    }
  }

  /** Finds texts for as long as they are short and known, and returns the first row that is not. */
  private int findShort(Vector vector, int from, int to, long[] into, int shift) {
    Dictionary source = vector.dictionary();
    byte[] bytes = source.bytes();
    long[] codes = vector.values();
    long[] table = slots;
    for (int row = from; row < to; row++) {
      int start = source.start((int) codes[row]);
      int length = source.end((int) codes[row]) - start;
      if (!TextKeys.isQuick(bytes, start, length)) {
        return row;
      }
      long head = TextKeys.quickHead(bytes, start, length);
      long tail = TextKeys.quickTail(bytes, start, length);
      int slot = firstSlot(head, tail, table.length);
      long code;
      while ((((code = table[slot + 1] ^ tail) >>> CODE_BITS) | (table[slot] ^ head)) != 0) {
        if (code == tail) {
          return row;
        }
        slot = (slot + 2) & (table.length - 1);
      }
      into[row + shift] = code;
    }
    return to;
  }

  private void placeKeys(int count) {
    for (int i = 0; i < count; i++) {
      places[i] = firstSlot(keys.heads[i], keys.tails[i], slots.length);
    }
  }

  /** Brings the keys' slots into the cache. It does nothing else, so that many misses overlap. */
  private void fetchSlots(int count, long[] spare, int at) {
    for (int i = 0; i < count; i++) {
      spare[at + i] = slots[places[i]] + slots[places[i] + 1];
    }
  }

  /**
   * Writes the code of each short text that sits in its first slot, and else a negative number.
   * Returns their union.
   */
  private long glance(int count, long[] into, int at) {
    long all = 0;
    for (int i = 0; i < count; i++) {
      int slot = places[i];
      long code = slots[slot + 1] ^ keys.tails[i];
      long difference =
          (slots[slot] ^ keys.heads[i]) | (code >>> CODE_BITS) | (keys.tails[i] == HASHED ? 1 : 0);
      code |= (difference | -difference) >> 63;
      into[at + i] = code;
      all |= code;
    }
    return all;
  }

  private void internMissed(Vector vector, int first, int count, long[] into, int at) {
    Dictionary source = vector.dictionary();
    for (int i = 0; i < count; i++) {
      if (into[at + i] < 0) {
        int code = (int) vector.values()[first + i];
        into[at + i] =
            vector.isNull(first + i)
                ? 0
                : intern(
                    keys.heads[i],
                    keys.tails[i],
                    source.bytes(),
                    source.start(code),
                    source.end(code));
      }
    }
  }

  /** Returns the code of a text, or -1. Several threads may do this while none adds. */
  public int find(Dictionary source, int code) {
    byte[] bytes = source.bytes();
    int start = source.start(code);
    int length = source.end(code) - start;
    long found =
        slots[
            slotOf(
                    TextKeys.head(bytes, start, length),
                    TextKeys.tail(bytes, start, length),
                    bytes,
                    start,
                    start + length)
                + 1];
    return found == 0 ? NOT_FOUND : (int) (found & CODE_MASK);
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

  private int intern(long head, long tail, byte[] source, int start, int end) {
    int slot = slotOf(head, tail, source, start, end);
    long found = slots[slot + 1];
    return found != 0
        ? (int) (found & CODE_MASK)
        : insert(slot, head, tail, texts.add(source, start, end));
  }

  /** Returns the slot that holds a text, or the empty one where it belongs. */
  private int slotOf(long head, long tail, byte[] source, int start, int end) {
    long[] table = slots;
    int slot = firstSlot(head, tail, table.length);
    for (long found; (found = table[slot + 1]) != 0; slot = (slot + 2) & (table.length - 1)) {
      if (table[slot] == head
          && (found & ~CODE_MASK) == tail
          && (tail != HASHED || texts.holds((int) (found & CODE_MASK), source, start, end))) {
        break;
      }
    }
    return slot;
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
}
