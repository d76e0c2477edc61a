package dev.daybook.query.internal.kernel;

import dev.daybook.DataType;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.storage.internal.batch.Dictionary;
import dev.daybook.storage.internal.batch.Vector;
import org.jspecify.annotations.Nullable;

/** Matches texts against patterns, with an escape character as the third argument. */
public final class Like implements Kernel {
  private final Scratch scratch = new Scratch();
  private @Nullable LikePattern constantPattern;

  @Override
  public Vector apply(Vector[] arguments, int rows) {
    Vector texts = arguments[0];
    Vector patterns = arguments[1];
    Dictionary dictionary = texts.dictionary();
    long[] results = scratch.longs(rows);
    boolean[] nulls = scratch.eitherNull(texts, patterns, rows);
    constantPattern = null;
    for (int row = 0; row < rows; row++) {
      if (nulls == null || !nulls[row]) {
        int code = (int) texts.values()[row];
        results[row] =
            pattern(arguments, row)
                    .matches(dictionary.bytes(), dictionary.start(code), dictionary.end(code))
                ? 1
                : 0;
      }
    }
    return Vector.of(DataType.BOOLEAN, rows, results, nulls).withBounds(0, 1);
  }

  private LikePattern pattern(Vector[] arguments, int row) {
    if (constantPattern != null) {
      return constantPattern;
    }
    LikePattern pattern =
        new LikePattern(
            String.valueOf(arguments[1].get(row)), String.valueOf(arguments[2].get(row)));
    constantPattern = arguments[1].isConstant() ? pattern : null;
    return pattern;
  }
}
