package dev.daybook.query.internal.run.execution;

import dev.daybook.DaybookException;
import dev.daybook.core.work.MemoryPool;

/**
 * The heap that one query may fill. What could go to disk may take half of it. The rest is for the
 * partitions that threads are working on, and for what cannot be split.
 */
public final class MemoryBudget {
  private static final long LEAST_PARTITION_BYTES = 64 << 10;

  private static final long LEAST_DICTIONARY_BYTES = 8 << 20;

  private final MemoryPool.Share share;
  private final int threads;
  private final Account dictionaries = new Account("dictionaries");
  private long dictionaryBytes;

  MemoryBudget(MemoryPool.Share share, int threads) {
    this.share = share;
    this.threads = threads;
  }

  /** Returns what the query may fill now, which is less while other work needs memory too. */
  public long limit() {
    return share.allowance();
  }

  /**
   * Returns what each thread may fill for one operator without asking. It changes with the limit.
   */
  public long partitionBytes() {
    // A thread may work on one operator's partition while it fills the next operator's.
    return Math.max(LEAST_PARTITION_BYTES, limit() / 4 / threads);
  }

  /**
   * Returns whether bytes are within {@link #partitionBytes}, and lets other work know if they are
   * many.
   */
  public boolean mayFill(long bytes) {
    share.expect(bytes);
    return bytes <= partitionBytes();
  }

  /** Returns whether there is room for more stored dictionaries to stay until the query ends. */
  public synchronized boolean mayKeepDictionaries(long bytes) {
    long all = dictionaryBytes + bytes;
    return all <= LEAST_DICTIONARY_BYTES || all <= limit() / 4;
  }

  /** Counts dictionaries that stay until the query ends, or returns false if there is no room. */
  public synchronized boolean keepDictionaries(long bytes) {
    if (!mayKeepDictionaries(bytes)) {
      return false;
    }
    dictionaryBytes += bytes;
    dictionaries.tryHold(dictionaryBytes);
    return true;
  }

  /** Opens an account for one thread's share of a step, such as "sorting". */
  public Account open(String purpose) {
    return new Account(purpose);
  }

  public DaybookException exceeded(String purpose) {
    return new DaybookException(
        DaybookException.Kind.LIMIT,
        "The query needs more than its "
            + Math.max(1, share.limit() >> 20)
            + " MB of memory for "
            + purpose
            + ". Narrow it with WHERE or LIMIT, or raise --memory (StoreOptions.withMemoryBytes in Java, within any SharedLimits).");
  }

  private static DaybookException crowded(String purpose) {
    return new DaybookException(
        DaybookException.Kind.LIMIT,
        "The query needs more memory for "
            + purpose
            + " than other loads and queries have left. Run it when they have ended, or raise SharedLimits.setMemoryBytes.");
  }

  void close() {
    share.close();
  }

  /** What one structure holds. */
  public final class Account {
    private final String purpose;
    private long held;

    private Account(String purpose) {
      this.purpose = purpose;
    }

    public long held() {
      return held;
    }

    /** States all that the structure holds now, and fails if the query is then over its budget. */
    public void hold(long bytes) {
      long change = bytes - held;
      held = bytes;
      if (change != 0 && share.add(change) > share.limit() && change > 0) {
        throw exceeded(purpose);
      } else if (change > 0 && share.crowdsOthers()) {
        throw crowded(purpose);
      }
    }

    /**
     * Like {@link #hold}, for a structure that can spill. If there is no room, it changes nothing
     * and returns false.
     */
    public boolean tryHold(long bytes) {
      long change = bytes - held;
      if (change != 0 && share.add(change) > limit() / 2 && change > 0) {
        share.add(-change);
        return false;
      }
      held = bytes;
      return true;
    }
  }
}
