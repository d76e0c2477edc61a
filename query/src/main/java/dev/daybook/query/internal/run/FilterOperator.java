package dev.daybook.query.internal.run;

import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.evaluate.FilterEvaluator;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import dev.daybook.query.internal.run.execution.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of each batch that meet some conditions. */
final class FilterOperator implements Source.Step {
  private final FilterEvaluator selector;
  private final Scratch scratch = new Scratch();

  FilterOperator(List<Expression> conditions, List<Symbol> layout, Allowance allowance) {
    selector = FilterEvaluator.ofAll(conditions, layout, allowance);
  }

  @Override
  public @Nullable Batch apply(Batch batch) {
    int[] rows = scratch.ints(batch.size());
    return SelectionVectors.keep(batch, rows, selector.select(batch, rows));
  }
}
