package dev.daybook.query.internal.session.change;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.session.ResultRows;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.storage.contract.TableChange;
import dev.daybook.storage.contract.TableSnapshot;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** DELETE, and TRUNCATE, after which the files that gave the rows can be loaded again. */
final class Delete {
  private Delete() {}

  static long run(ChangeContext context, Statement.Delete delete) {
    TableChange table = context.existing(delete.target().table());
    TableSnapshot stored = table.snapshot().orElseThrow();
    Statement.Target target = delete.target();
    ReturnedRows returned = context.returned();
    RowIds doomed = new RowIds(stored);
    if (target.where() == null && target.others() == null && returned == null) {
      doomed.addAll();
    } else {
      List<Term> columns =
          returned == null
              ? List.of()
              : NewRow.of(List.of(), stored.schema(), target.alias()).values();
      ResultRows found = context.execution().rowsToChange(target, columns);
      for (Batch batch; (batch = found.batches().get()) != null; ) {
        doom(batch, doomed, returned);
      }
    }
    long rows = doomed.deleteFrom(table);
    boolean forgets =
        delete.truncates() && !(stored.loadedFiles().isEmpty() && stored.followedFiles().isEmpty());
    if (forgets) {
      table.forgetLoads();
    }
    if (rows > 0 || forgets) {
      table.endStep("delete", List.of());
    }
    return rows;
  }

  /** Takes rows that start with their ids. With USING, one may come several times. */
  private static void doom(Batch found, RowIds doomed, @Nullable ReturnedRows returned) {
    int[] fresh = new int[found.size()];
    int count = 0;
    for (int row = 0; row < found.size(); row++) {
      if (doomed.add(found.column(0).values()[row])) {
        fresh[count++] = row;
      }
    }
    if (returned != null) {
      Vector[] columns =
          IntStream.range(1, found.width()).mapToObj(found::column).toArray(Vector[]::new);
      returned.add(new Batch(found.size(), columns).gather(fresh, count));
    }
  }
}
