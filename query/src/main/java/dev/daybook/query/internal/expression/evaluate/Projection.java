package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import java.util.List;
import java.util.function.Function;

/**
 * Computes several expressions over the same batches, on one thread. A part that they share is
 * computed once.
 */
public final class Projection {
  private final Function<Batch, Vector[]> computation;

  public Projection(List<? extends Expression> expressions, List<Symbol> layout) {
    this(expressions, layout, Allowance.DEFAULT);
  }

  public Projection(
      List<? extends Expression> expressions, List<Symbol> layout, Allowance allowance) {
    computation =
        Slices.areNeeded(expressions)
            ? new Slices(expressions, layout, allowance)::vectors
            : new Steps(expressions, layout, allowance.sharedBy(Slices.nodes(expressions)))
                ::vectors;
  }

  /** Returns for how many rows at a time some values can be computed in a few megabytes. */
  public static int rowsAtOnce(List<? extends Expression> values) {
    int computed = 0;
    for (Expression value : values) {
      computed += value instanceof Symbol ? 0 : 1;
    }
    return Slices.rowsFor(computed);
  }

  public Vector[] vectors(Batch batch) {
    return computation.apply(batch);
  }

  public Batch apply(Batch batch) {
    return new Batch(batch.size(), vectors(batch));
  }
}
