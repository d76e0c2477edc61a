package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Logical;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import java.util.List;

/** Finds the rows of a batch for which a condition is true. It serves one thread. */
public interface FilterEvaluator {
  /** Lists the rows in ascending order, and returns their number. */
  int select(Batch batch, int[] selected);

  static FilterEvaluator of(Expression condition, List<Symbol> layout, Allowance allowance) {
    if (!Slices.areNeeded(List.of(condition))) {
      return Selectors.of(condition, layout, allowance.sharedBy(condition.size()));
    }
    // As the condition of a CASE, an AND keeps its order.
    Evaluator truth =
        Evaluator.of(
            new Case(List.of(condition, Constant.TRUE, Constant.FALSE)), layout, allowance);
    return (batch, selected) ->
        SelectionVectors.whereTrue(truth.evaluate(batch), batch.size(), selected);
  }

  /** Each condition sees only the rows that passed those before it, so one can guard the next. */
  static FilterEvaluator ofAll(
      List<Expression> conditions, List<Symbol> layout, Allowance allowance) {
    return Slices.areNeeded(conditions)
        ? of(Logical.all(conditions), layout, allowance)
        : Selectors.ofAll(conditions, layout, allowance.sharedBy(Slices.nodes(conditions)));
  }
}
