package dev.daybook.query.internal.evaluate;

import dev.daybook.DataType;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.kernel.Scratch;
import dev.daybook.query.internal.kernel.Selections;
import dev.daybook.storage.internal.batch.Batch;
import dev.daybook.storage.internal.batch.Vector;
import dev.daybook.storage.internal.batch.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Evaluates each branch of a CASE for its own rows, then puts the results back in row order. */
final class CaseEvaluator implements Evaluator {
  private record Branch(
      RowSubset conditionInput, Selector condition, RowSubset resultInput, Evaluator result) {}

  private final DataType type;
  private final List<Branch> branches = new ArrayList<>();
  private final Scratch open = new Scratch();
  private final Scratch taken = new Scratch();
  private final Scratch output = new Scratch();

  CaseEvaluator(Case choice, List<Symbol> layout) {
    type = choice.type();
    List<Expression> children = choice.children();
    for (int i = 0; i < children.size(); i += 2) {
      boolean last = i == children.size() - 1;
      Expression condition = last ? Constant.TRUE : children.get(i);
      Expression result = children.get(last ? i : i + 1);
      RowSubset conditionInput = new RowSubset(condition, layout);
      RowSubset resultInput = new RowSubset(result, layout);
      branches.add(
          new Branch(
              conditionInput,
              Selector.of(condition, conditionInput.layout()),
              resultInput,
              Evaluator.of(result, resultInput.layout())));
    }
  }

  @Override
  public Vector evaluate(Batch batch) {
    int[] openRows = open.ints(batch.size());
    int openCount = Selections.all(batch.size(), openRows);
    int[] takenRows = taken.ints(openCount);
    int[] positions = output.ints(openCount);
    Arrays.fill(positions, 0, openCount, -1);
    VectorBuilder results = new VectorBuilder(type, 0);
    for (int i = 0; i < branches.size() && openCount > 0; i++) {
      Branch branch = branches.get(i);
      int count =
          branch.condition.select(branch.conditionInput.of(batch, openRows, openCount), takenRows);
      if (count > 0) {
        for (int j = 0; j < count; j++) {
          takenRows[j] = openRows[takenRows[j]];
        }
        Vector result = branch.result.evaluate(branch.resultInput.of(batch, takenRows, count));
        // A constant is kept once, which leaves text labels with a tiny dictionary.
        int step = result.isConstant() || branch.resultInput.layout().isEmpty() ? 0 : 1;
        for (int j = 0; j < count; j++) {
          positions[takenRows[j]] = results.size() + j * step;
        }
        results.addAll(step == 0 ? result.head(1) : result);
        openCount = stillOpen(openRows, openCount, positions);
      }
    }
    return output.gather(results.build(), positions, batch.size());
  }

  private static int stillOpen(int[] rows, int count, int[] positions) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = rows[i];
      kept += positions[rows[i]] >>> 31;
    }
    return kept;
  }
}
