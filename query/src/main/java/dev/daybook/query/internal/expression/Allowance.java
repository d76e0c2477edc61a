package dev.daybook.query.internal.expression;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;

/**
 * What computing expressions for one batch may take.
 *
 * @param textBytes the most computed text. Each thread has a batch, and copies it as it grows.
 * @param memoBytes what kernels may keep from batch to batch to save work
 * @param cancellation stops a long expression, for which even one batch may take seconds
 */
public record Allowance(long textBytes, long memoBytes, Cancellation cancellation) {
  /** For what is computed outside a query's run. It has the default memory. */
  public static final Allowance DEFAULT =
      of(Runtime.getRuntime().maxMemory() / 2, new Cancellation());

  public static Allowance of(long memoryBytes, Cancellation cancellation) {
    long bytes = Math.max(32 << 20, Math.min(512 << 20, memoryBytes / 8));
    return new Allowance(bytes, bytes, cancellation);
  }

  /** Returns what is left to each of some parts that are computed side by side. */
  public Allowance sharedBy(long parts) {
    return parts <= 1 ? this : new Allowance(textBytes, memoBytes / parts, cancellation);
  }

  /** Returns a refusal that nothing answers by trying fewer rows. */
  public DaybookException tooMuchText() {
    return new DaybookException(
        DaybookException.Kind.LIMIT,
        "The texts that a query computes for one batch of rows may take at most "
            + (textBytes >> 20)
            + " MB. Shorten them, or raise -Xmx and any --memory that you set: the limit is an eighth of the query's memory, from 32 to 512 MB.");
  }
}
