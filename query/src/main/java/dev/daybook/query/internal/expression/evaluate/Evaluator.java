package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import java.util.List;

/**
 * Computes an expression for a batch. It serves one thread, and its result lasts until the next
 * call.
 */
public interface Evaluator {
  Vector evaluate(Batch batch);

  /** Compiles an expression for batches whose columns are the given symbols. */
  static Evaluator of(Expression expression, List<Symbol> layout) {
    return of(expression, layout, Allowance.DEFAULT);
  }

  static Evaluator of(Expression expression, List<Symbol> layout, Allowance allowance) {
    if (!Slices.areNeeded(List.of(expression))) {
      return Steps.of(expression, layout, allowance.sharedBy(expression.size()));
    }
    Slices slices = new Slices(List.of(expression), layout, allowance);
    return batch -> slices.vectors(batch)[0];
  }

  /** Computes an expression now if all its children are constants. */
  static Expression fold(Expression expression) {
    for (Expression child : expression.children()) {
      if (!(child instanceof Constant)) {
        return expression;
      }
    }
    return new Constant(
        of(expression, List.of()).evaluate(new Batch(1)).get(0),
        expression.type(),
        expression.type().equals(DataType.DOUBLE) ? expression : null);
  }
}
