package dev.daybook.storage.internal.append;

import static java.util.Objects.requireNonNull;

import dev.daybook.core.batch.Batch;
import dev.daybook.storage.contract.RowWriter;
import dev.daybook.storage.internal.segment.InlineRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stages an appender's rows when it finishes: inline if they are few, and otherwise in files. */
public final class StagingSink implements BufferedAppender.Sink {
  private final Supplier<RowWriter> manyRows;
  private final Consumer<Batch> fewRows;
  private final List<Batch> held = new ArrayList<>();
  private long room;
  private @Nullable RowWriter writer;
  private RowWriter.@Nullable Part part;

  /** Rows are few if they fill no batch, or if their full batches fit in {@code room} bytes. */
  public StagingSink(Supplier<RowWriter> manyRows, Consumer<Batch> fewRows, long room) {
    this.manyRows = manyRows;
    this.fewRows = fewRows;
    this.room = room;
  }

  @Override
  public void add(Batch full) {
    if (writer == null) {
      room -= InlineRows.bytesOf(full);
      if (room >= 0) {
        held.add(InlineRows.of(0, full).batch());
        return;
      }
      writer = manyRows.get();
      part = writer.part(0);
      held.forEach(part::add);
      held.clear();
    }
    requireNonNull(part).add(full);
  }

  @Override
  public void finish(Batch last) {
    if (writer != null) {
      add(last);
      requireNonNull(part).close();
      writer.finish();
      return;
    }
    held.forEach(fewRows);
    if (last.size() > 0) {
      fewRows.accept(last);
    }
  }

  @Override
  public void close() {
    held.clear();
    if (writer != null) {
      writer.close();
    }
  }
}
