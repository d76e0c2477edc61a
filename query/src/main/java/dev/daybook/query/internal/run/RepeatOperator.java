package dev.daybook.query.internal.run;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.run.execution.Source;
import org.jspecify.annotations.Nullable;

/** Gives each row as often as one of its columns says, and numbers the copies in a last column. */
final class RepeatOperator implements Source.Step {
  private final int countColumn;
  private final Cancellation cancellation;
  private final int[] rows = new int[Batch.ROWS];
  private final long[] indexes = new long[Batch.ROWS];
  private Batch batch = new Batch(0);
  private int row;
  private long index;

  RepeatOperator(int countColumn, Cancellation cancellation) {
    this.countColumn = countColumn;
    this.cancellation = cancellation;
  }

  @Override
  public @Nullable Batch apply(Batch next) {
    batch = next;
    row = 0;
    return more();
  }

  @Override
  public @Nullable Batch more() {
    if (row == batch.size()) {
      return null;
    }
    cancellation.check();
    long[] counts = batch.column(countColumn).values();
    int count = 0;
    while (row < batch.size() && count < Batch.ROWS) {
      if (index < counts[row]) {
        rows[count] = row;
        indexes[count++] = index++;
      } else {
        row++;
        index = 0;
      }
    }
    return count == 0
        ? null
        : batch.gather(rows, count).with(Vector.of(DataType.INT, count, indexes, null).bounded());
  }
}
