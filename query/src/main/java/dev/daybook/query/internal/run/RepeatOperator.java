package dev.daybook.query.internal.run;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.run.execution.Source;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each row as often as one of its columns says, with the copy's index and the picks. */
final class RepeatOperator implements Source.Step {
  private static final int MOST_TEXT_BYTES = 4 << 20;

  private final int countColumn;
  private final int[] passed;
  private final List<Picker> pickers;
  private final Cancellation cancellation;
  private final int[] rows = new int[Batch.ROWS];
  private final long[] indexes = new long[Batch.ROWS];
  private Batch batch = new Batch(0);
  private int row;
  private long index;
  private int mostRows;

  RepeatOperator(Operator.Repeat repeat, Cancellation cancellation) {
    List<Symbol> layout = repeat.input().outputs();
    countColumn = layout.indexOf(repeat.count());
    pickers = repeat.picks().stream().map(pick -> new Picker(pick, layout)).toList();
    passed =
        Symbol.positions(
            repeat.outputs().subList(0, repeat.outputs().size() - 1 - pickers.size()), layout);
    this.cancellation = cancellation;
  }

  @Override
  public @Nullable Batch apply(Batch next) {
    batch = next;
    row = 0;
    long textBytes = 1;
    for (Picker picker : pickers) {
      textBytes += picker.textBytesPerRow(next);
    }
    mostRows = (int) Math.min(Batch.ROWS, 1 + MOST_TEXT_BYTES / textBytes);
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
    while (row < batch.size() && count < mostRows) {
      if (index < counts[row]) {
        rows[count] = row;
        indexes[count++] = index++;
      } else {
        row++;
        index = 0;
      }
    }
    return count == 0 ? null : copies(count);
  }

  private Batch copies(int count) {
    Batch copies =
        batch
            .columns(passed)
            .gather(rows, count)
            .with(Vector.of(DataType.INT, count, indexes, null).bounded());
    int[] choices = new int[pickers.isEmpty() ? 0 : count];
    Arrays.setAll(choices, i -> (int) indexes[i]);
    for (Picker picker : pickers) {
      copies = copies.with(picker.pick(batch, rows, choices, count));
    }
    return copies;
  }
}
