package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates each branch of a CASE for its own rows, then puts the results back in row order. */
final class CaseEvaluator implements Evaluator {
  private record Branch(
      RowSubset conditionInput,
      FilterEvaluator condition,
      RowSubset resultInput,
      Evaluator result,
      Scratch rows) {}

  private final List<Branch> branches = new ArrayList<>();

  /**
   * An ELSE that is a column or a constant. It costs nothing and cannot fail, so all rows start
   * with it.
   */
  private final @Nullable Evaluator background;

  private final Interleaver results;
  private final Scratch open = new Scratch();

  CaseEvaluator(Case choice, List<Symbol> layout, Allowance allowance) {
    results = new Interleaver(choice.type());
    List<Expression> children = choice.children();
    for (int i = 0; i + 1 < children.size(); i += 2) {
      branches.add(branch(children.get(i), children.get(i + 1), layout, allowance));
    }
    Expression otherwise = children.get(children.size() - 1);
    background = otherwise.children().isEmpty() ? Steps.of(otherwise, layout, allowance) : null;
    if (background == null) {
      branches.add(branch(Constant.TRUE, otherwise, layout, allowance));
    }
  }

  private static Branch branch(
      Expression condition, Expression result, List<Symbol> layout, Allowance allowance) {
    RowSubset conditionInput = new RowSubset(condition, layout);
    RowSubset resultInput = new RowSubset(result, layout);
    return new Branch(
        conditionInput,
        Selectors.of(condition, conditionInput.layout(), allowance),
        resultInput,
        Steps.of(result, resultInput.layout(), allowance),
        new Scratch());
  }

  @Override
  public Vector evaluate(Batch batch) {
    int[] openRows = open.ints(batch.size());
    int openCount = SelectionVectors.all(batch.size(), openRows);
    results.clear();
    for (int i = 0; i < branches.size() && openCount > 0; i++) {
      Branch branch = branches.get(i);
      int[] rows = branch.rows.ints(openCount);
      int count =
          branch.condition.select(branch.conditionInput.of(batch, openRows, openCount), rows);
      if (count == 0) {
        continue;
      }
      for (int j = 0; openCount < batch.size() && j < count; j++) {
        rows[j] = openRows[rows[j]];
      }
      Vector result = branch.result.evaluate(branch.resultInput.of(batch, rows, count));
      if (count == batch.size()) {
        return result;
      }
      results.add(result, rows, count);
      openCount = i == branches.size() - 1 ? 0 : without(rows, count, openRows, openCount);
    }
    return results.join(background == null ? null : background.evaluate(batch), batch.size());
  }

  private static int without(int[] taken, int takenCount, int[] rows, int count) {
    for (int i = 0, next = 0; i < count; i++) {
      rows[i - next] = rows[i];
      next += next < takenCount && taken[next] == rows[i] ? 1 : 0;
    }
    return count - takenCount;
  }
}
