package dev.daybook.query.internal.expression.kernel;

import dev.daybook.DataType;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.Decimals;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.LongSet;
import dev.daybook.query.internal.expression.TextSet;
import dev.daybook.query.internal.expression.ValueSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tests values against a set without decoding them. Text is translated once for each dictionary.
 */
public final class Membership implements Kernel {
  private static final int LARGEST_TABLE = 1 << 20;

  /** The values from low to high, or all others. */
  private record Range(long low, long high, boolean inside) {
    /** Returns what a set amounts to between the bounds of a vector, if that is one range. */
    static @Nullable Range within(LongSet set, Vector values) {
      int before = set.flipsUpTo(values.min());
      int within = set.flipsUpTo(values.max()) - before;
      if (within > 2 || values.max() - values.min() < 0) {
        return null;
      } else if (within == 0) {
        return new Range(values.min(), values.max(), set.isInsideAfter(before));
      }
      return new Range(
          set.flip(before),
          within == 2 ? set.flip(before + 1) - 1 : values.max(),
          !set.isInsideAfter(before));
    }

    void test(long[] values, int rows, long[] results) {
      long wanted = inside ? 1 : 0;
      for (int row = 0; row < rows; row++) {
        results[row] = (((values[row] - low) | (high - values[row])) >>> 63) ^ wanted;
      }
    }
  }

  private final ValueSet set;
  private final Scratch scratch = new Scratch();
  private @Nullable Kernel oncePerText;
  private @Nullable Dictionary dictionary;
  private @Nullable LongSet encoded;

  /** Membership of each value from just below the first flip to the last, where flips are many. */
  private byte @Nullable [] table;

  private long mostBytes = Long.MAX_VALUE;

  public Membership(ValueSet set) {
    this.set = set;
  }

  @Override
  public void rememberAtMost(long bytes) {
    mostBytes = bytes;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows) {
    Vector values = arguments[0];
    LongSet longs = encode(values);
    if (longs == null) {
      return testUnorderedTexts(arguments, rows);
    }
    long[] results = scratch.longs(rows);
    Range range = values.highs() == null ? Range.within(longs, values.bounded()) : null;
    if (range != null) {
      range.test(values.values(), rows, results);
      return Vector.of(DataType.BOOLEAN, rows, results, values.nulls()).withBounds(0, 1);
    }
    int[] members = scratch.ints(rows);
    int count = select(values, rows, members);
    Arrays.fill(results, 0, rows, 0);
    for (int i = 0; i < count; i++) {
      results[members[i]] = 1;
    }
    return Vector.of(DataType.BOOLEAN, rows, results, values.nulls()).withBounds(0, 1);
  }

  /** Lists the rows whose values are in the set, and returns their number. */
  public int select(Vector values, int rows, int[] selected) {
    LongSet longs = encode(values);
    if (longs == null) {
      return SelectionVectors.whereTrue(
          testUnorderedTexts(new Vector[] {values}, rows), rows, selected);
    }
    int count =
        values.highs() == null
            ? selectLongs(longs, values.bounded(), rows, selected)
            : selectWide(longs, values, rows, selected);
    return SelectionVectors.withoutNulls(values, selected, count);
  }

  private @Nullable LongSet encode(Vector values) {
    if (values.dictionary() != dictionary) {
      dictionary = values.dictionary();
      encoded = set.encodedFor(dictionary);
      table = null;
    }
    return encoded;
  }

  private int selectLongs(LongSet longs, Vector values, int rows, int[] selected) {
    int before = longs.flipsUpTo(values.min());
    if (before == longs.flipsUpTo(values.max())) {
      return longs.isInsideAfter(before) ? SelectionVectors.all(rows, selected) : 0;
    }
    Range range = Range.within(longs, values);
    if (range != null) {
      return RangeSelector.CHOSEN.select(
          values.values(), rows, range.low, range.high, range.inside, selected);
    }
    long[] in = values.values();
    long span = longs.flip(longs.flipCount() - 1) - longs.flip(0);
    int count = 0;
    if (span > 0 && span < Math.min(LARGEST_TABLE, mostBytes) && longs.flip(0) != Long.MIN_VALUE) {
      byte[] members = table(longs, (int) span + 2);
      long first = longs.flip(0) - 1;
      long last = first + members.length - 1;
      for (int row = 0; row < rows; row++) {
        selected[count] = row;
        count += members[(int) (Math.min(Math.max(in[row], first), last) - first)];
      }
    } else {
      for (int row = 0; row < rows; row++) {
        selected[count] = row;
        count += longs.contains(in[row]) ? 1 : 0;
      }
    }
    return count;
  }

  private static int selectWide(LongSet longs, Vector values, int rows, int[] selected) {
    int count = 0;
    for (int row = 0; row < rows; row++) {
      long high = values.high(row);
      long low = values.values()[row];
      boolean member =
          Decimals.fitsLong(high, low)
              ? longs.contains(low)
              : longs.isInsideAfter(high < 0 ? 0 : longs.flipCount());
      selected[count] = row;
      count += member ? 1 : 0;
    }
    return count;
  }

  private byte[] table(LongSet longs, int size) {
    if (table == null) {
      table = new byte[size];
      int from = 0;
      for (int flips = 0; flips <= longs.flipCount(); flips++) {
        int to = flips == longs.flipCount() ? size : (int) (longs.flip(flips) - longs.flip(0)) + 1;
        Arrays.fill(table, from, to, (byte) (longs.isInsideAfter(flips) ? 1 : 0));
        from = to;
      }
    }
    return table;
  }

  private Vector testUnorderedTexts(Vector[] arguments, int rows) {
    if (oncePerText == null) {
      oncePerText = new OncePerValue(this::testEachText, 0);
      oncePerText.rememberAtMost(mostBytes);
    }
    return oncePerText.apply(arguments, rows);
  }

  private Vector testEachText(Vector[] arguments, int rows) {
    Vector texts = arguments[0];
    long[] results = scratch.longs(rows);
    for (int row = 0; row < rows; row++) {
      results[row] =
          !texts.isNull(row)
                  && ((TextSet) set).contains(texts.dictionary(), (int) texts.values()[row])
              ? 1
              : 0;
    }
    return Vector.of(DataType.BOOLEAN, rows, results, texts.nulls());
  }
}
