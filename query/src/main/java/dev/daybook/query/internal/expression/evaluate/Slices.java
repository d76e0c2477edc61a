package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import java.util.Arrays;
import java.util.List;

/**
 * Computes large expressions. Each of their parts keeps a vector, so they take a batch a slice at a
 * time, and the more parts there are, the fewer rows a slice has.
 */
final class Slices {
  private static final int MOST_VALUES = 1 << 20;
  private static final int FEWEST_ROWS = 16;

  private final List<? extends Expression> expressions;
  private final SharedParts shared;
  private final int rows;

  /** The column that each expression passes on, or -1 if it is computed. */
  private final int[] passed;

  Slices(List<? extends Expression> expressions, List<Symbol> layout, Allowance allowance) {
    this.expressions = expressions;
    shared = new SharedParts(expressions, layout, allowance);
    rows = rowsFor(shared.partCount());
    passed = new int[expressions.size()];
    Arrays.setAll(
        passed, i -> expressions.get(i) instanceof Symbol column ? layout.indexOf(column) : -1);
  }

  static boolean areNeeded(List<? extends Expression> expressions) {
    return nodes(expressions) > MOST_VALUES / Batch.ROWS;
  }

  static long nodes(List<? extends Expression> expressions) {
    long parts = 0;
    for (Expression expression : expressions) {
      parts += expression instanceof Symbol ? 0 : expression.size();
    }
    return parts;
  }

  static int rowsFor(long parts) {
    return (int) Math.max(FEWEST_ROWS, MOST_VALUES / Math.max(1, parts));
  }

  Vector[] vectors(Batch batch) {
    if (batch.size() <= rows) {
      return shared.vectors(batch);
    }
    VectorBuilder[] whole = new VectorBuilder[passed.length];
    Arrays.setAll(
        whole, i -> new VectorBuilder(expressions.get(i).type(), passed[i] < 0 ? batch.size() : 0));
    for (int from = 0; from < batch.size(); from += rows) {
      Vector[] slice = shared.vectors(batch.slice(from, Math.min(batch.size(), from + rows)));
      for (int i = 0; i < slice.length; i++) {
        if (passed[i] < 0) {
          whole[i].addAll(slice[i]);
        }
      }
    }
    Vector[] vectors = new Vector[passed.length];
    Arrays.setAll(vectors, i -> passed[i] < 0 ? whole[i].build() : batch.column(passed[i]));
    return vectors;
  }
}
