package dev.daybook.query.internal.run.execution;

import dev.daybook.Cancellation;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.RowBuffer;
import dev.daybook.core.work.MemoryPool;
import dev.daybook.core.work.Workers;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.storage.contract.Engine;
import dev.daybook.storage.contract.Segment;
import dev.daybook.storage.contract.SegmentColumn;
import dev.daybook.storage.contract.SpillFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** One run of a statement. Closing it closes its files, and gives its memory back. */
public final class Execution implements AutoCloseable {
  /** Takes batches on one thread. */
  public interface Sink {
    void add(Batch batch, int part);
  }

  private final Workers workers;
  private final Cancellation cancellation;

  private final MemoryBudget memory;
  private final Allowance allowance;
  private volatile boolean hasHugeRows;
  private final List<SegmentColumn> opened = new ArrayList<>();
  private final Queue<SpillFile> spillFiles = new ConcurrentLinkedQueue<>();

  public Execution(Engine engine, Cancellation cancellation) {
    this(engine.workers(), engine.openMemory(), cancellation);
  }

  public Execution(Workers workers, MemoryPool.Share share, Cancellation cancellation) {
    this.workers = workers;
    this.cancellation = cancellation;

    this.memory = new MemoryBudget(share, workers.threads());
    // It does not depend on other work, so that a query is always answered or always refused.
    allowance = Allowance.of(share.limit(), cancellation);
  }

  public Allowance allowance() {
    return allowance;
  }

  public Workers workers() {
    return workers;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public MemoryBudget memory() {
    return memory;
  }

  public SegmentColumn open(Segment segment, int column) {
    SegmentColumn open = segment.openColumn(column);
    opened.add(open);
    return open;
  }

  /** Creates a file that lasts no longer than this run. */
  public SpillFile newSpillFile() {
    SpillFile file = SpillFile.create();
    spillFiles.add(file);
    return file;
  }

  /** Says that rows are so large that there is room for only one thread's copies of them. */
  public void noteHugeRows() {
    hasHugeRows = true;
  }

  private void run(int tasks, Workers.Task task) {
    if (!hasHugeRows) {
      workers.run(tasks, task);
      return;
    }
    for (int number = 0; number < tasks; number++) {
      task.run(0, number);
    }
  }

  /** Computes some results on all threads. */
  public <T> List<T> compute(int count, IntFunction<T> task) {
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    run(count, (worker, index) -> results.set(index, task.apply(index)));
    List<T> all = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      all.add(results.get(index));
    }
    return all;
  }

  /** Reads a whole source on all threads, each into a sink of its own, and returns the sinks. */
  public <S extends Sink> List<S> drain(Source source, Supplier<S> newSink) {
    return drain(source, false, newSink);
  }

  /** Like {@link #drain(Source, Supplier)}, and may start from the last part. */
  public <S extends Sink> List<S> drain(Source source, boolean backwards, Supplier<S> newSink) {
    Map<Integer, Map.Entry<Source.Reader, S>> lanes = new ConcurrentHashMap<>();
    PartShares shares = new PartShares(source.parts(), workers.threads());
    run(
        source.parts(),
        (worker, task) -> {
          int turn = shares.next(worker);
          int part = backwards ? source.parts() - 1 - turn : turn;
          Map.Entry<Source.Reader, S> lane = lanes.get(worker);
          if (lane == null) {
            lane = Map.entry(source.newReader(), newSink.get());
            lanes.put(worker, lane);
          }
          lane.getKey().start(part);
          for (Batch batch; (batch = lane.getKey().next()) != null; ) {
            int rows = batch.pieceRows();
            for (int from = 0; from < batch.size(); from += rows) {
              lane.getValue().add(batch.piece(from, rows), part);
            }
          }
        });
    List<S> sinks = new ArrayList<>();
    for (Map.Entry<Source.Reader, S> lane : lanes.values()) {
      sinks.add(lane.getValue());
    }
    return sinks;
  }

  /**
   * Reads a whole source into memory, in order. The account pays for it, and for more bytes a row.
   */
  public Batch collect(
      Source source, List<DataType> types, MemoryBudget.Account account, int extraBytesPerRow) {
    RowBuffer rows = new RowBuffer(types);
    OrderedReader reader = new OrderedReader(source, workers);
    for (Batch batch; (batch = reader.next()) != null; ) {
      rows.add(batch);
      account.hold(rows.retainedBytes() + (long) extraBytesPerRow * rows.size());
    }
    return rows.build();
  }

  @Override
  public void close() {
    memory.close();
    for (SegmentColumn column : opened) {
      column.close();
    }
    opened.clear();
    for (SpillFile file; (file = spillFiles.poll()) != null; ) {
      file.close();
    }
  }
}
