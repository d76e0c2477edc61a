package dev.daybook.query.internal.expression.function.row;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.TooMuchText;
import dev.daybook.query.internal.expression.group.Grouper;
import dev.daybook.query.internal.expression.kernel.Scratch;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Runs a costly kernel once for each distinct combination of several varying arguments, while they
 * repeat.
 */
final class OncePerCombination implements Kernel {
  private static final int MOST_COMBINATIONS = 1 << 16;

  /** What the index of the combinations may grow by. */
  private static final long BYTES_PER_NEW_ROW = 256;

  private final Kernel kernel;
  private final int[] varying;
  private final List<DataType> types;
  private final DataType type;
  private final Scratch scratch = new Scratch();
  private Grouper combinations;
  private VectorBuilder results;
  private long mostBytes = Long.MAX_VALUE;

  OncePerCombination(Kernel kernel, List<Expression> arguments, int[] varying, DataType type) {
    this.kernel = kernel;
    this.varying = varying;
    this.type = type;
    types = IntStream.of(varying).mapToObj(i -> arguments.get(i).type()).toList();
    combinations = new Grouper(types);
    results = new VectorBuilder(type, 0);
  }

  @Override
  public void rememberAtMost(long bytes) {
    mostBytes = bytes;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows) {
    Vector[] keys = new Vector[varying.length];
    boolean pays =
        rows > 1 && results.size() <= MOST_COMBINATIONS && TooMuchText.mayKeep(results, arguments);
    long room =
        mostBytes - combinations.retainedBytes() - results.usedBytes() - BYTES_PER_NEW_ROW * rows;
    for (int i = 0; i < keys.length; i++) {
      keys[i] = arguments[varying[i]];
      pays &= !keys[i].isText() || keys[i].dictionary().lineage() != null;
      room -= keys[i].isText() ? (long) Integer.BYTES * keys[i].dictionary().size() : 0;
    }
    if (!pays || room < 0) {
      return kernel.apply(arguments, rows);
    }
    int[] groups = scratch.ints(rows);
    combinations.assignEach(keys, rows, groups);
    if (combinations.size() > results.size()) {
      computeNew(arguments, groups, rows);
    }
    return scratch.gather(results.build(), groups, rows);
  }

  private void computeNew(Vector[] arguments, int[] groups, int rows) {
    int[] examples = new int[combinations.size() - results.size()];
    for (int row = 0; row < rows; row++) {
      if (groups[row] >= results.size()) {
        examples[groups[row] - results.size()] = row;
      }
    }
    Vector[] unseen = new Vector[arguments.length];
    Arrays.setAll(unseen, i -> arguments[i].gather(examples, examples.length));
    try {
      results.addAll(kernel.apply(unseen, examples.length));
    } catch (DaybookException e) {
      // A load goes on after a bad value, and the combinations just met have no results.
      combinations = new Grouper(types);
      results = new VectorBuilder(type, 0);
      throw e;
    }
  }
}
