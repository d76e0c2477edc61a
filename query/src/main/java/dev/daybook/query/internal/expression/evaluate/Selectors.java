package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.InSet;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.Logical;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.kernel.Membership;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import java.util.ArrayList;
import java.util.List;

/** Compiles conditions that need no {@link Slices}. */
final class Selectors {
  private Selectors() {}

  static FilterEvaluator of(Expression condition, List<Symbol> layout, Allowance allowance) {
    if (condition instanceof InSet inSet) {
      Evaluator operand = Steps.of(inSet.operand(), layout, allowance);
      Membership membership = new Membership(inSet.set());
      membership.rememberAtMost(allowance.memoBytes());
      return (batch, selected) ->
          membership.select(operand.evaluate(batch), batch.size(), selected);
    }
    if (condition instanceof Logical logical && logical.isAnd()) {
      return ofAll(logical.children(), layout, allowance);
    }
    if (condition instanceof Call call && call.kernels().get() instanceof Kernel.Selecting kernel) {
      Steps arguments = new Steps(call.arguments(), layout, allowance);
      return (batch, selected) -> kernel.select(arguments.vectors(batch), batch.size(), selected);
    }
    Evaluator evaluator = Steps.of(condition, layout, allowance);
    return (batch, selected) ->
        SelectionVectors.whereTrue(evaluator.evaluate(batch), batch.size(), selected);
  }

  static FilterEvaluator ofAll(
      List<Expression> conditions, List<Symbol> layout, Allowance allowance) {
    List<RowSubset> inputs = new ArrayList<>();
    List<FilterEvaluator> selectors = new ArrayList<>();
    for (Expression condition : conditions) {
      RowSubset input = new RowSubset(condition, layout);
      inputs.add(input);
      selectors.add(of(condition, input.layout(), allowance));
    }
    Scratch scratch = new Scratch();
    return (batch, selected) -> {
      int count = SelectionVectors.all(batch.size(), selected);
      int[] positions = scratch.ints(count);
      for (int i = 0; i < selectors.size() && count > 0; i++) {
        int passed = selectors.get(i).select(inputs.get(i).of(batch, selected, count), positions);
        count = SelectionVectors.narrow(selected, positions, passed);
      }
      return count;
    };
  }
}
