package dev.daybook.query.internal.kernel;

import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.storage.internal.batch.Vector;
import dev.daybook.storage.internal.batch.VectorBuilder;

/** The least or the greatest of several vectors of one type, leaving nulls aside. */
public final class Extremum implements Kernel {
  private final int wantedOrder;

  public Extremum(boolean greatest) {
    this.wantedOrder = greatest ? 1 : -1;
  }

  @Override
  public Vector apply(Vector[] arguments, int rows) {
    VectorBuilder results = new VectorBuilder(arguments[0].type(), rows);
    for (int row = 0; row < rows; row++) {
      Vector best = arguments[0];
      for (int i = 1; i < arguments.length; i++) {
        Vector next = arguments[i];
        if (!next.isNull(row)
            && (best.isNull(row) || Comparison.order(next, row, best, row) == wantedOrder)) {
          best = next;
        }
      }
      results.add(best, row);
    }
    return results.build();
  }
}
