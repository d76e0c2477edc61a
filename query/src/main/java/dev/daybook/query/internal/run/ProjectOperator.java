package dev.daybook.query.internal.run;

import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.evaluate.Projection;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.run.execution.Source;
import org.jspecify.annotations.Nullable;

/** Computes values for each row. Where they make it much wider, it takes a batch in pieces. */
final class ProjectOperator implements Source.Step {
  private final Projection values;
  private final int mostRows;
  private @Nullable Batch unfinished;
  private int done;

  ProjectOperator(Operator.Project project, Allowance allowance) {
    values = new Projection(project.values(), project.input().outputs(), allowance);
    mostRows = Projection.rowsAtOnce(project.values());
  }

  @Override
  public @Nullable Batch apply(Batch batch) {
    unfinished = batch;
    done = 0;
    return more();
  }

  @Override
  public @Nullable Batch more() {
    if (unfinished == null) {
      return null;
    }
    Batch piece = unfinished.piece(done, mostRows);
    done += piece.size();
    unfinished = done < unfinished.size() ? unfinished : null;
    return values.apply(piece);
  }
}
