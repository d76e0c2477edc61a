package dev.daybook.jdbc.internal.link;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.jdbc.internal.common.SqlErrors;
import java.sql.SQLException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Stops one run of a statement, when asked to or when its time is up. */
public final class Watch {
  private final Cancellation cancellation = new Cancellation();
  private final int timeoutSeconds;
  private volatile boolean expired;

  /** The timeout, 0 for none, holds for the execution and anew for each fetch. */
  public Watch(int timeoutSeconds) {
    this.timeoutSeconds = timeoutSeconds;
  }

  public void cancel() {
    cancellation.cancel();
  }

  Cancellation cancellation() {
    return cancellation;
  }

  @Nullable Future<?> start(SharedStore shared) {
    return timeoutSeconds == 0 ? null : shared.alarms().set(timeoutSeconds, this::expire);
  }

  SQLException explain(DaybookException failure) {
    return expired && failure.kind() == DaybookException.Kind.CANCELLED
        ? SqlErrors.timedOut(timeoutSeconds, failure)
        : SqlErrors.of(failure);
  }

  private void expire() {
    expired = true;
    cancel();
  }
}
