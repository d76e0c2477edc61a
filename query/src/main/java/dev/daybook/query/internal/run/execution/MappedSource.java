package dev.daybook.query.internal.run.execution;

import dev.daybook.core.batch.Batch;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A source with a step applied to each batch. */
record MappedSource(Source input, Supplier<Step> steps) implements Source {
  @Override
  public int parts() {
    return input.parts();
  }

  @Override
  public long estimatedRows() {
    return input.estimatedRows();
  }

  @Override
  public boolean isRepeatable() {
    return input.isRepeatable();
  }

  @Override
  public boolean worksOnStart() {
    return input.worksOnStart();
  }

  @Override
  public Reader newReader() {
    Reader reader = input.newReader();
    Step step = steps.get();
    return new Reader() {
      @Override
      public void start(int part) {
        reader.start(part);
      }

      @Override
      public @Nullable Batch next() {
        Batch result = step.more();
        for (Batch batch; result == null && (batch = reader.next()) != null; ) {
          result = step.apply(batch);
        }
        return result;
      }
    };
  }
}
