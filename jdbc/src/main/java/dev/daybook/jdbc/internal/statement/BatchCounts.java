package dev.daybook.jdbc.internal.statement;

import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** The rows that each entry of a batch has changed so far. */
final class BatchCounts implements LongConsumer {
  private final long[] counts;
  private int done;

  BatchCounts(int entries) {
    counts = new long[entries];
  }

  @Override
  public void accept(long count) {
    counts[done++] = count;
  }

  long[] all() {
    return counts;
  }

  /** Returns the error of a batch whose earlier entries stand or, if it is atomic, do not. */
  BatchUpdateException failure(SQLException cause, boolean atomic) {
    String where =
        done < counts.length ? "Entry " + (done + 1) + " of the batch failed" : "The batch failed";
    if (atomic) {
      Arrays.fill(counts, Statement.EXECUTE_FAILED);
    }
    BatchUpdateException failure =
        new BatchUpdateException(
            where + (atomic ? ", and none of it was stored. " : ". ") + cause.getMessage(),
            cause.getSQLState(),
            0,
            atomic ? counts : Arrays.copyOf(counts, done),
            cause);
    failure.setNextException(cause);
    return failure;
  }
}
