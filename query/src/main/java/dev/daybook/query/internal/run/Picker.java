package dev.daybook.query.internal.run;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Pick;
import dev.daybook.query.internal.expression.Symbol;
import java.util.List;

/** Makes the column of one {@link Pick}, on one thread. */
final class Picker {
  /** For each choice, its column, or -1 if it is a constant. */
  private final int[] columns;

  private final Vector constants;
  private final boolean isConstant;

  Picker(Pick pick, List<Symbol> layout) {
    List<Expression> choices = pick.choices();
    int[] read = Symbol.positions(List.copyOf(Expression.symbols(choices, List.of())), layout);
    VectorBuilder values = new VectorBuilder(pick.output().type(), choices.size());
    columns = new int[choices.size()];
    for (int i = 0, next = 0; i < columns.length; i++) {
      columns[i] = choices.get(i) instanceof Constant ? -1 : read[next++];
      values.add(choices.get(i) instanceof Constant constant ? constant.value() : null);
    }
    constants = values.build();
    isConstant = read.length == 0;
  }

  /** Returns about how many bytes of text it copies for a row, at most. */
  long textBytesPerRow(Batch batch) {
    long most = 0;
    for (int column : columns) {
      Vector choice = column < 0 ? constants : batch.column(column);
      most = Math.max(most, choice.isText() ? choice.dictionary().meanLength() : 0);
    }
    return most;
  }

  /** Takes the row and the index of each copy. */
  Vector pick(Batch batch, int[] rows, int[] indexes, int count) {
    if (isConstant) {
      return constants.gather(indexes, count);
    }
    VectorBuilder picked = new VectorBuilder(constants.type(), count);
    for (int i = 0; i < count; i++) {
      int column = columns[indexes[i]];
      if (column < 0) {
        picked.add(constants, indexes[i]);
      } else {
        picked.add(batch.column(column), rows[i]);
      }
    }
    return picked.build();
  }
}
