package dev.daybook.query.internal.expression.kernel;

import static java.util.Objects.requireNonNull;

import dev.daybook.DaybookException;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.TooMuchText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Runs a costly kernel once for each distinct value of its one varying argument: a dictionary
 * entry, or a date or number from a narrow range. Values that no row holds are never computed.
 */
public final class OncePerValue implements Kernel {
  private static final int WIDEST_RANGE = 1 << 16;

  private final Kernel kernel;
  private final int varying;
  private final Scratch scratch = new Scratch();
  private final Scratch newRows = new Scratch();
  private @Nullable Object lineage;
  private long firstValue;
  private long mostBytes = Long.MAX_VALUE;

  /**
   * For null, then for each value from {@code firstValue}: one more than its row in the results.
   */
  private int[] slots = {};

  private @Nullable VectorBuilder results;

  /** Bounds of all results so far. */
  private long least = Long.MAX_VALUE;

  private long greatest = Long.MIN_VALUE;

  public OncePerValue(Kernel kernel, int varying) {
    this.kernel = kernel;
    this.varying = varying;
  }

  @Override
  public void rememberAtMost(long bytes) {
    mostBytes = bytes;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows) {
    Vector input = arguments[varying];
    if (rows <= 1
        || !(input.isText() ? coverCodes(input.dictionary()) : coverRange(input.bounded()))) {
      return kernel.apply(arguments, rows);
    }
    if (results != null && !TooMuchText.mayKeep(results, input)) {
      forget(slots.length);
    } else if (results != null && results.usedBytes() > mostBytes) {
      return kernel.apply(arguments, rows);
    }
    int[] positions = scratch.ints(rows);
    if (input.nulls() != null || !lookUp(input.values(), rows, positions)) {
      addMissing(arguments, rows, positions);
    }
    Vector known = requireNonNull(results).build();
    return scratch.gather(
        known.isText() || known.highs() != null ? known : known.withBounds(least, greatest),
        positions,
        rows);
  }

  /** Returns whether every value already has a result. */
  private boolean lookUp(long[] values, int rows, int[] positions) {
    int signs = 0;
    for (int row = 0; row < rows; row++) {
      positions[row] = slots[(int) (values[row] - firstValue) + 1] - 1;
      signs |= positions[row];
    }
    return signs >= 0;
  }

  private void addMissing(Vector[] arguments, int rows, int[] positions) {
    Vector input = arguments[varying];
    long[] values = input.values();
    int[] unseen = newRows.ints(rows);
    int known = results == null ? 0 : results.size();
    int added = 0;
    for (int row = 0; row < rows; row++) {
      int slot = input.isNull(row) ? 0 : (int) (values[row] - firstValue) + 1;
      if (slots[slot] == 0) {
        unseen[added++] = row;
        slots[slot] = known + added;
      }
      positions[row] = slots[slot] - 1;
    }
    if (added > 0) {
      compute(arguments, unseen, added);
    }
  }

  private void compute(Vector[] arguments, int[] rows, int count) {
    Vector[] unseen = new Vector[arguments.length];
    Arrays.setAll(unseen, i -> arguments[i].gather(rows, count));
    try {
      Vector computed = kernel.apply(unseen, count).bounded();
      least = Math.min(least, computed.min());
      greatest = Math.max(greatest, computed.max());
      if (results == null) {
        results = new VectorBuilder(computed.type(), count);
      }
      results.addAll(computed);
    } catch (DaybookException e) {
      // A load goes on after a bad value, and the slots just taken have no results.
      forget(slots.length);
      throw e;
    }
  }

  private boolean coverCodes(Dictionary dictionary) {
    if (dictionary.lineage() == null || (long) Integer.BYTES * dictionary.size() > mostBytes) {
      return false;
    }
    if (dictionary.lineage() != lineage) {
      lineage = dictionary.lineage();
      forget(dictionary.size() + 1);
    } else if (slots.length <= dictionary.size()) {
      slots = Arrays.copyOf(slots, 2 * dictionary.size());
    }
    return true;
  }

  private boolean coverRange(Vector input) {
    long range = input.max() - input.min();
    if (range < 0
        || range > WIDEST_RANGE
        || input.min() < Long.MIN_VALUE / 2
        || input.max() > Long.MAX_VALUE / 2) {
      return false;
    }
    if (slots.length == 0
        || input.min() < firstValue
        || input.max() >= firstValue + slots.length - 1) {
      int margin = (int) range + 256;
      if (3L * Integer.BYTES * margin > mostBytes) {
        return false;
      }
      firstValue = input.min() - margin;
      forget(3 * margin);
    }
    return true;
  }

  private void forget(int slotCount) {
    slots = new int[slotCount];
    results = null;
  }
}
