package dev.daybook.core.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Texts as ranges of valid UTF-8 in one array, addressed by code. Two codes may hold equal texts.
 */
public final class Dictionary {
  public static final Dictionary EMPTY = sorted(new byte[0], new int[0], new int[0], 0);

  private static final int MOST_KEPT_STRINGS = 1 << 13;
  private static final int MOST_KEPT_BYTES = 1 << 17;
  private static final int BYTES_PER_STRING = 52;

  private final byte[] bytes;
  private final int[] starts;
  private final int[] ends;
  private final int size;
  private final boolean sorted;
  private final @Nullable Object lineage;

  /** The texts decoded so far, where they are few and so repeat. Threads may race to fill it. */
  private @Nullable String @Nullable [] strings;

  private boolean forgetsStrings;

  /** Written so that the compiler keeps the reads of {@link #prefetch}. */
  @SuppressWarnings("unused")
  private int prefetched;

  Dictionary(
      byte[] bytes, int[] starts, int[] ends, int size, boolean sorted, @Nullable Object lineage) {
    this.bytes = bytes;
    this.starts = starts;
    this.ends = ends;
    this.size = size;
    this.sorted = sorted;
    this.lineage = lineage;
  }

  /** Wraps distinct texts in ascending byte order. The arrays never change again. */
  public static Dictionary sorted(byte[] bytes, int[] starts, int[] ends, int size) {
    return new Dictionary(bytes, starts, ends, size, true, new Object());
  }

  /** Wraps texts that serve one batch only, such as the fields in a read buffer. */
  public static Dictionary borrowed(byte[] bytes, int[] starts, int[] ends, int size) {
    return new Dictionary(bytes, starts, ends, size, false, null);
  }

  Dictionary borrow() {
    return borrowed(bytes, starts, ends, size);
  }

  public int size() {
    return size;
  }

  /** Returns whether codes compare as their texts do. */
  public boolean isSorted() {
    return sorted;
  }

  /**
   * Returns a token shared by all dictionaries in which a code keeps its text for good, so that
   * work done for a code can be kept. A borrowed dictionary has none.
   */
  public @Nullable Object lineage() {
    return lineage;
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start(int code) {
    return starts[code];
  }

  public int end(int code) {
    return ends[code];
  }

  public String get(int code) {
    @Nullable String[] kept = strings;
    if (kept == null && keepsStrings()) {
      kept = new String[size];
      strings = kept;
    }
    String text = kept == null ? null : kept[code];
    if (text == null) {
      text = decode(code);
      if (kept != null) {
        kept[code] = text;
      }
    }
    return text;
  }

  /** Returns a text without keeping it, as a reader of every column of a wide table must. */
  public String decode(int code) {
    return new String(bytes, starts[code], ends[code] - starts[code], UTF_8);
  }

  /**
   * Brings texts of a large dictionary into the processor's cache. The misses of one tight loop
   * overlap, where those of a reader that goes row by row would each be waited for.
   */
  void prefetch(long[] codes, int from, int to) {
    if (lineage == null || size <= MOST_KEPT_STRINGS) {
      return;
    }
    int sum = 0;
    for (int row = from; row < to; row++) {
      int code = (int) codes[row];
      // The code of a null row may be anything.
      if (code >= 0 && code < size && starts[code] < ends[code]) {
        sum += bytes[starts[code]];
      }
    }
    prefetched = sum;
  }

  /** Stops keeping decoded texts, for a reader of more columns than memory has room for. */
  public void forgetStrings() {
    forgetsStrings = true;
    strings = null;
  }

  private boolean keepsStrings() {
    return sorted
        && !forgetsStrings
        && size <= MOST_KEPT_STRINGS
        && bytes.length <= MOST_KEPT_BYTES;
  }

  /** Returns bits that equal texts share, in any dictionary. They are not yet well mixed. */
  public long hash(int code) {
    int length = ends[code] - starts[code];
    return TextKeys.head(bytes, starts[code], length) * TextKeys.MIX
        + TextKeys.tail(bytes, starts[code], length);
  }

  public boolean isSame(int code, Dictionary other, int otherCode) {
    int length = ends[code] - starts[code];
    return length == other.ends[otherCode] - other.starts[otherCode]
        && (length <= Long.BYTES
            ? TextKeys.head(bytes, starts[code], length)
                == TextKeys.head(other.bytes, other.starts[otherCode], length)
            : compare(code, other, otherCode) == 0);
  }

  /** Compares two texts by their bytes, which is the order of their code points. */
  public int compare(int code, Dictionary other, int otherCode) {
    return Arrays.compareUnsigned(
        bytes,
        starts[code],
        ends[code],
        other.bytes,
        other.starts[otherCode],
        other.ends[otherCode]);
  }

  /** Finds a text in a sorted dictionary, with the result of {@link Arrays#binarySearch}. */
  public int search(Dictionary other, int otherCode) {
    int low = 0;
    int high = size - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order = compare(middle, other, otherCode);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -low - 1;
  }

  /** Returns about how many bytes a text has. */
  public int meanLength() {
    return size == 0 ? 0 : Math.max(0, ends[size - 1] - starts[0]) / size;
  }

  public long retainedBytes() {
    return bytes.length
        + 4L * (starts.length + ends.length)
        + (keepsStrings() ? 2L * bytes.length + (long) BYTES_PER_STRING * size : 0);
  }
}
