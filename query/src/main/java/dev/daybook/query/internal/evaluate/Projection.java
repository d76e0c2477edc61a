package dev.daybook.query.internal.evaluate;

import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.storage.internal.batch.Batch;
import dev.daybook.storage.internal.batch.Vector;
import java.util.List;

/** Computes several expressions over the same batches, on one thread. */
public final class Projection {
  private final Evaluator[] evaluators;

  public Projection(List<? extends Expression> expressions, List<Symbol> layout) {
    evaluators = new Evaluator[expressions.size()];
    for (int i = 0; i < evaluators.length; i++) {
      evaluators[i] = Evaluator.of(expressions.get(i), layout);
    }
  }

  public Vector[] vectors(Batch batch) {
    Vector[] vectors = new Vector[evaluators.length];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = evaluators[i].evaluate(batch);
    }
    return vectors;
  }

  public Batch apply(Batch batch) {
    return new Batch(batch.size(), vectors(batch));
  }
}
