package dev.daybook.query.internal.run.execution;

import dev.daybook.core.batch.Batch;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows in numbered parts, which threads can read side by side. The parts in turn are the rows in
 * order.
 */
public interface Source {
  /** Reads one part after another, on one thread at a time. */
  interface Reader {
    void start(int part);

    /** Returns at least one row, valid until the next call, or null at the end of the part. */
    @Nullable Batch next();
  }

  /** Makes rows of each batch, on one thread. */
  interface Step {
    /** Takes a batch, and returns at least one row, or null if it gives none. */
    @Nullable Batch apply(Batch batch);

    /** Returns further rows of the last batch, or null once there are none. */
    default @Nullable Batch more() {
      return null;
    }
  }

  int parts();

  /** Returns a guess at the number of rows, which errs on the high side for a filter. */
  long estimatedRows();

  Reader newReader();

  /** Returns whether its parts can be read more than once. */
  default boolean isRepeatable() {
    return false;
  }

  /**
   * Returns whether starting a part is most of the work, so that several had best start at once.
   */
  default boolean worksOnStart() {
    return false;
  }

  /** Reads every batch in order, on this thread. */
  default void forEach(Consumer<Batch> action) {
    Reader reader = newReader();
    for (int part = 0; part < parts(); part++) {
      reader.start(part);
      for (Batch batch; (batch = reader.next()) != null; ) {
        action.accept(batch);
      }
    }
  }

  /** Returns a source whose readers each pass their batches through a step. */
  default Source map(Supplier<Step> steps) {
    return new MappedSource(this, steps);
  }
}
