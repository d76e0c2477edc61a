package dev.daybook.storage.internal.encoding;

import dev.daybook.storage.internal.batch.Dictionary;
import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Sorts, writes and reads the dictionary of a column.
 *
 * <pre>
 * dictionary = count:number totalBytes:number entry*
 * entry      = shared:number length:number bytes
 * </pre>
 *
 * An entry is the first {@code shared} bytes of the one before it, then its own.
 */
public final class SortedTexts {
  private static final int CODE_BITS = 28;
  private static final int KEY_BYTES = 4;
  private static final int LENGTH_BITS = 3;

  private SortedTexts() {}

  /**
   * Returns the codes of distinct texts in the order of their bytes. It sorts longs that hold four
   * bytes of a text above its code, then sorts each tie by the next four.
   */
  public static int[] order(Dictionary texts) {
    long[] keys = new long[texts.size()];
    for (int code = 0; code < keys.length; code++) {
      keys[code] = code;
    }
    Deque<Tie> ties = new ArrayDeque<>();
    ties.push(new Tie(0, keys.length, 0));
    while (!ties.isEmpty()) {
      Tie tie = ties.pop();
      for (int i = tie.from; i < tie.to; i++) {
        keys[i] = key(texts, codeOf(keys[i]), tie.depth);
      }
      Arrays.sort(keys, tie.from, tie.to);
      for (int from = tie.from, i = from + 1; i <= tie.to; i++) {
        if (i == tie.to || keys[i] >>> CODE_BITS != keys[from] >>> CODE_BITS) {
          if (i - from > 1) {
            ties.push(new Tie(from, i, tie.depth + KEY_BYTES));
          }
          from = i;
        }
      }
    }
    int[] order = new int[keys.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = codeOf(keys[i]);
    }
    return order;
  }

  private record Tie(int from, int to, int depth) {}

  private static long key(Dictionary texts, int code, int depth) {
    int start = texts.start(code) + depth;
    int length = Math.min(KEY_BYTES, texts.end(code) - start);
    long prefix = 0;
    for (int i = 0; i < KEY_BYTES; i++) {
      prefix = (prefix << 8) | (i < length ? texts.bytes()[start + i] & 0xFF : 0);
    }
    return (((prefix << LENGTH_BITS) | length) << CODE_BITS) | code;
  }

  private static int codeOf(long key) {
    return (int) key & ((1 << CODE_BITS) - 1);
  }

  public static void write(Dictionary texts, int[] order, ByteSink sink) {
    long totalBytes = 0;
    for (int code : order) {
      totalBytes += texts.end(code) - texts.start(code);
    }
    sink.putNumber(order.length);
    sink.putNumber(totalBytes);
    byte[] bytes = texts.bytes();
    int lastStart = 0;
    int lastEnd = 0;
    for (int code : order) {
      int start = texts.start(code);
      int end = texts.end(code);
      int shared = Math.max(0, Arrays.mismatch(bytes, lastStart, lastEnd, bytes, start, end));
      sink.putNumber(shared);
      sink.putNumber(end - start - shared);
      sink.putBytes(bytes, start + shared, end - start - shared);
      lastStart = start;
      lastEnd = end;
    }
  }

  public static Dictionary read(ByteSource source) {
    int count = source.nextSmall();
    byte[] bytes = new byte[source.nextSmall()];
    int[] starts = new int[count];
    int[] ends = new int[count];
    for (int code = 0, last = 0, at = 0; code < count; code++) {
      int shared = source.nextSmall();
      int length = source.nextSmall();
      System.arraycopy(bytes, last, bytes, at, shared);
      System.arraycopy(source.array(), source.skip(length), bytes, at + shared, length);
      last = at;
      at += shared + length;
      starts[code] = last;
      ends[code] = at;
    }
    return Dictionary.sorted(bytes, starts, ends, count);
  }
}
