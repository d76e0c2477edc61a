package dev.daybook.jdbc.internal.link;

import dev.daybook.DaybookException;
import dev.daybook.jdbc.internal.common.Escapes;
import dev.daybook.jdbc.internal.common.SqlErrors;
import dev.daybook.query.internal.session.Cursor;
import dev.daybook.query.internal.session.Prepared;
import dev.daybook.query.internal.session.Session;
import dev.daybook.query.internal.session.Settings;
import dev.daybook.storage.Store;
import dev.daybook.storage.internal.batch.Batch;
import dev.daybook.storage.internal.table.Engine;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLNonTransientException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A connection's hold on its store. All work goes through it, one piece at a time, so that any
 * thread may close a connection, a statement or a result.
 */
public final class Link {
  private final Address address;
  private final SharedStore shared;
  private final Session session;

  /** The results that still hold files open. */
  private final Set<Cursor> cursors = new HashSet<>();

  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile @Nullable Watch working;
  private volatile boolean readOnly;

  public Link(Address address) throws SQLException {
    this.address = address;
    try {
      shared = SharedStore.acquire(address.directory(), address.options());
    } catch (DaybookException e) {
      throw new SQLNonTransientConnectionException(e.getMessage(), "08001", e);
    }
    session = new Session(shared.store().unwrap(Engine.class));
  }

  public String url() {
    return address.url();
  }

  public Store store() {
    return shared.store();
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  public void setReadOnly(boolean readOnly) {
    this.readOnly = readOnly;
  }

  public static Prepared parse(@Nullable String sql) throws SQLException {
    if (sql == null) {
      throw SqlErrors.badArgument("The SQL is null");
    }
    try {
      return Prepared.of(Escapes.rewrite(sql));
    } catch (DaybookException e) {
      throw SqlErrors.of(e);
    }
  }

  public Cursor execute(Prepared prepared, List<@Nullable Object> parameters, Watch watch)
      throws SQLException {
    if (!prepared.isQuery()) {
      checkWritable();
    }
    return watched(
        watch,
        () -> {
          Cursor cursor = session.execute(prepared, parameters, settings(watch));
          if (prepared.isQuery()) {
            cursors.add(cursor);
          }
          return cursor;
        });
  }

  /**
   * Runs a change for each set of parameters, reports each one's rows, and returns the warnings.
   */
  public List<String> executeEach(
      Prepared prepared,
      List<List<@Nullable Object>> parameterSets,
      Watch watch,
      LongConsumer counts)
      throws SQLException {
    checkWritable();
    return watched(
        watch, () -> session.executeEach(prepared, parameterSets, settings(watch), counts));
  }

  public Optional<Batch> fetch(Cursor cursor, Watch watch) throws SQLException {
    return watched(
        watch,
        () -> {
          Batch batch = cursor.next();
          if (batch == null) {
            cursors.remove(cursor);
          }
          return Optional.ofNullable(batch);
        });
  }

  public synchronized void release(Cursor cursor) {
    cursors.remove(cursor);
    cursor.close();
  }

  public <T> T ask(Function<Session, T> question) throws SQLException {
    return watched(new Watch(0), () -> question.apply(session));
  }

  public void tell(Consumer<Session> order) throws SQLException {
    watched(
        new Watch(0),
        () -> {
          order.accept(session);
          return session;
        });
  }

  public boolean isClosed() {
    return closed.get();
  }

  public boolean isValid() {
    return !isClosed() && shared.isUsable();
  }

  public void checkOpen() throws SQLException {
    if (closed.get()) {
      throw SqlErrors.connectionClosed();
    }
  }

  /** Refuses new work and cancels what runs. If it returns true, {@link #finishClosing} is due. */
  public boolean startClosing() {
    boolean first = closed.compareAndSet(false, true);
    Watch watch = working;
    if (watch != null) {
      watch.cancel();
    }
    return first;
  }

  /** Closes the results, discards what is not committed, and lets go of the store. */
  public synchronized void finishClosing() {
    try {
      cursors.forEach(Cursor::close);
      cursors.clear();
      session.rollback();
    } finally {
      shared.release();
    }
  }

  private Settings settings(Watch watch) {
    return new Settings(watch.cancellation(), address.usesTotals());
  }

  private void checkWritable() throws SQLException {
    if (readOnly) {
      throw new SQLNonTransientException("The connection is read-only", "25006");
    }
  }

  private synchronized <T> T watched(Watch watch, Supplier<T> work) throws SQLException {
    working = watch;
    Future<?> alarm = null;
    try {
      checkOpen();
      alarm = watch.start(shared);
      return work.get();
    } catch (DaybookException e) {
      throw watch.explain(e);
    } catch (IllegalStateException e) {
      if (shared.isUsable()) {
        throw e;
      }
      throw new SQLNonTransientConnectionException(
          "The connection's store has been closed. Open a new connection.", "08003", e);
    } finally {
      working = null;
      if (alarm != null) {
        alarm.cancel(false);
      }
    }
  }
}
