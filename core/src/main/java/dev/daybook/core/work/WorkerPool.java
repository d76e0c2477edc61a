package dev.daybook.core.work;

import dev.daybook.DaybookException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Runs one store's jobs on their callers' threads, with helpers that other stores may share. A job
 * never waits for a helper to be free, and a helper takes turns among the jobs that want one.
 */
public final class WorkerPool implements Workers, AutoCloseable {
  /** A short task ends sooner than a sleeping thread would wake. */
  private static final long SPIN_NANOS = 100_000;

  /** How long a helper stays with one job while another wants it. */
  private static final long TURN_NANOS = 2_000_000;

  private final int threads;
  private final HelperThreads helpers;
  private final boolean ownsHelpers;

  /** The helpers that are in one of this pool's jobs. */
  private final List<Thread> helping = new ArrayList<>();

  private volatile boolean closed;

  /** Creates a pool with helpers of its own. */
  public WorkerPool(int threads) {
    this(threads, newHelpers(threads), true);
  }

  public WorkerPool(int threads, HelperThreads shared) {
    this(threads, shared, false);
  }

  private WorkerPool(int threads, HelperThreads helpers, boolean ownsHelpers) {
    this.threads = threads;
    this.helpers = helpers;
    this.ownsHelpers = ownsHelpers;
  }

  /** Returns the helpers for jobs of some threads, of which the caller's is one. */
  public static HelperThreads newHelpers(int threads) {
    return new HelperThreads("daybook-worker", threads - 1);
  }

  @Override
  public int threads() {
    return threads;
  }

  @Override
  public void run(int tasks, Task task) {
    int wanted = Math.min(Math.min(tasks, threads) - 1, helpers.size());
    Job job = new Job(tasks, task, wanted);
    for (int helper = 0; helper < wanted; helper++) {
      helpers.offer(job);
    }
    for (boolean more = job.run(0, 0); more; ) {
      more = job.runNext(0);
    }
    for (int helper = 0; helper < wanted; helper++) {
      helpers.withdraw(job);
    }
    job.spinForHelpers();
    job.awaitHelpers();
  }

  /** Starts no more tasks, and interrupts and waits for those on helpers. */
  @Override
  public void close() {
    boolean interrupted = false;
    synchronized (this) {
      closed = true;
      helping.remove(Thread.currentThread());
      for (Thread helper : helping) {
        helper.interrupt();
      }
      while (!helping.isEmpty()) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (ownsHelpers) {
      helpers.close();
    }
  }

  private synchronized void enter() {
    helping.add(Thread.currentThread());
  }

  private synchronized void leave() {
    helping.remove(Thread.currentThread());
    notifyAll();
  }

  private final class Job implements Runnable {
    private final Thread caller = Thread.currentThread();
    private final int tasks;
    private final Task task;
    private final AtomicInteger nextTask = new AtomicInteger(1);
    private final AtomicInteger helpersWorking = new AtomicInteger();

    /** The helpers at work, each at its worker number less one. */
    private final @Nullable Thread[] seats;

    private boolean ended;
    private int failedTask = Integer.MAX_VALUE;
    private volatile @Nullable Throwable failure;

    Job(int tasks, Task task, int helpers) {
      this.tasks = tasks;
      this.task = task;
      seats = new Thread[Math.max(0, helpers)];
    }

    @Override
    public void run() {
      int seat = 0;
      synchronized (this) {
        if (ended) {
          return;
        }
        while (seats[seat] != null) {
          seat++;
        }
        seats[seat] = Thread.currentThread();
        helpersWorking.incrementAndGet();
      }
      boolean yields = false;
      try {
        enter();
        long start = System.nanoTime();
        while (!yields && runNext(seat + 1)) {
          yields = helpers.isAwaitedBeside(this) && System.nanoTime() - start > TURN_NANOS;
        }
      } finally {
        synchronized (this) {
          seats[seat] = null;
          helpersWorking.decrementAndGet();
          notifyAll();
        }
        leave();
      }
      if (yields && nextTask.get() < tasks) {
        helpers.offer(this);
      }
    }

    /** Returns false if no task was left to run. */
    boolean runNext(int worker) {
      return failure == null && run(worker, nextTask.getAndIncrement());
    }

    boolean run(int worker, int number) {
      if (number >= tasks) {
        return false;
      }
      try {
        if (closed || caller.isInterrupted()) {
          throw new DaybookException(
              DaybookException.Kind.CANCELLED,
              closed ? "Cancelled: the store was closed" : "Cancelled");
        }
        task.run(worker, number);
      } catch (RuntimeException | Error e) {
        fail(number, e);
      }
      return true;
    }

    private synchronized void fail(int number, Throwable cause) {
      if (number < failedTask) {
        failedTask = number;
        failure = cause;
      }
    }

    void spinForHelpers() {
      long start = System.nanoTime();
      while (helpersWorking.get() > 0 && System.nanoTime() - start < SPIN_NANOS) {
        Thread.onSpinWait();
      }
    }

    /**
     * Passes an interrupt on to the tasks that still run. The executor clears it before a thread's
     * next job.
     */
    synchronized void awaitHelpers() {
      ended = true;
      boolean interrupted = false;
      while (helpersWorking.get() > 0) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
          for (Thread helper : seats) {
            if (helper != null) {
              helper.interrupt();
            }
          }
        }
      }
      if (interrupted) {
        caller.interrupt();
      }
      if (failure instanceof RuntimeException exception) {
        throw exception;
      } else if (failure instanceof Error error) {
        throw error;
      }
    }
  }
}
