package dev.daybook.storage.internal.sort;

import dev.daybook.core.batch.Batch;
import dev.daybook.storage.contract.RowWriter;
import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.segment.SegmentInfo;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Sorts rows by day in small runs as they arrive, and merges the runs into segments at the end. */
public final class SortingRowWriter implements RowWriter {
  private final SegmentMerger merger;
  private final Consumer<List<SegmentInfo>> destination;
  private final SortedRuns sorted;
  private final Deque<SortBuffer> idleBuffers = new ConcurrentLinkedDeque<>();
  private final AtomicInteger openParts = new AtomicInteger();
  private final LongAdder rowsAdded = new LongAdder();
  private volatile boolean closed;

  /** Creates a writer that hands its finished segments to {@code destination}. */
  public SortingRowWriter(SegmentMerger merger, Consumer<List<SegmentInfo>> destination) {
    this.merger = merger;
    this.destination = destination;
    sorted = new SortedRuns(merger);
  }

  @Override
  public Part part(int number) {
    checkOpen();
    if (number == 0) {
      ByteSink.warmUp();
    }
    SortBuffer idle = idleBuffers.pollFirst();
    openParts.incrementAndGet();
    return new BufferedPart(
        number, idle != null ? idle : new SortBuffer(merger.layout().schema(), merger.budget()));
  }

  @Override
  public long finish() {
    checkOpen();
    if (openParts.get() > 0) {
      throw new IllegalStateException("A part is still open");
    }
    idleBuffers.clear();
    try {
      List<SegmentInfo> segments = sorted.merge();
      long rows = 0;
      for (SegmentInfo segment : segments) {
        rows += segment.rows();
      }
      if (rows != rowsAdded.sum()) {
        throw new IllegalStateException("Rows were lost to an earlier failure");
      }
      destination.accept(segments);
      return rows;
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    closed = true;
    idleBuffers.clear();
    sorted.discard();
  }

  private void checkOpen() {
    if (closed) {
      throw new IllegalStateException("The rows are finished or discarded");
    }
  }

  private final class BufferedPart implements Part {
    private final int number;
    private final SortBuffer buffer;
    private int runs;
    private boolean ended;

    BufferedPart(int number, SortBuffer buffer) {
      this.number = number;
      this.buffer = buffer;
    }

    @Override
    public void add(Batch batch) {
      checkOpen();
      if (ended) {
        throw new IllegalStateException("The part is closed");
      }
      rowsAdded.add(batch.size());
      merger.cancellation().check();
      buffer.add(batch, this::hold);
    }

    private void hold(PackedRun run) {
      sorted.add(number, runs++, run);
    }

    @Override
    public void close() {
      if (ended) {
        return;
      }
      ended = true;
      if (!closed) {
        buffer.flush(this::hold);
        sorted.endPart(number, runs);
        idleBuffers.addFirst(buffer);
      }
      openParts.decrementAndGet();
    }
  }
}
