package dev.daybook.query.contract;

import static java.util.Objects.requireNonNull;

import dev.daybook.Cancellation;
import dev.daybook.Column;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.work.FlightRecording;
import dev.daybook.query.contract.output.Export;
import dev.daybook.query.contract.output.Rows;
import dev.daybook.query.internal.bind.TypeNames;
import dev.daybook.query.internal.bind.scope.TableOutline;
import dev.daybook.query.internal.session.PlanCache;
import dev.daybook.query.internal.session.ResultRows;
import dev.daybook.query.internal.session.SessionTransaction;
import dev.daybook.query.internal.session.StatementExecution;
import dev.daybook.query.internal.session.StatementLookups;
import dev.daybook.query.internal.session.change.Changes;
import dev.daybook.query.internal.sql.syntax.Option;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.storage.contract.Constraints;
import dev.daybook.storage.contract.Engine;
import dev.daybook.storage.contract.StaleSnapshotException;
import dev.daybook.storage.contract.StoreSnapshot;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.contract.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs statements on a store, one at a time. Each change is its own commit, or with auto-commit
 * off, part of a transaction. That holds the writer's lock from its first change until it ends.
 */
public final class Session {
  /** How often a query starts again because a commit removed a file before it was opened. */
  private static final int MOST_ATTEMPTS = 100;

  private final Engine engine;
  private final SessionTransaction transaction;
  private boolean autoCommit = true;

  /**
   * Whether a cancellation has cost the transaction its earlier changes, and it is yet to be ended.
   */
  private boolean lost;

  public Session(Engine engine) {
    this(engine, true);
  }

  /** With {@code allowsFiles} off, no statement can read or write a file outside the store. */
  public Session(Engine engine, boolean allowsFiles) {
    this.engine = engine;
    transaction = new SessionTransaction(engine, allowsFiles);
  }

  /**
   * Parses a statement, unless it is a query that the store has lately met. Any thread may call
   * this.
   */
  public Prepared prepare(String sql, Cancellation cancellation) {
    PlanCache cache = PlanCache.of(engine.cache());
    Statement.Read known = cache.parsed(sql);
    Prepared prepared =
        known == null ? Prepared.of(sql, cancellation) : new Prepared(sql, known, 0);
    if (known == null
        && prepared.statement() instanceof Statement.Read read
        && prepared.parameterCount() == 0) {
      cache.keepParsed(sql, read);
    }
    return prepared;
  }

  public Cursor execute(
      Prepared prepared, List<? extends @Nullable Object> parameters, Settings settings) {
    Statement.Read read = prepared.read();
    if (read != null) {
      checkCount(prepared, parameters);
      settings.cancellation().check();
      Supplier<Cursor> query = () -> read(read, prepared.sql(), parameters, settings);
      return FlightRecording.isOn()
          ? QueryEvent.record(engine.name(), prepared.sql(), () -> guarded(false, query))
          : guarded(false, query);
    }
    if (prepared.statement() instanceof Statement.CopyTo copy) {
      checkCount(prepared, parameters);
      return guarded(
          false, () -> export(copy, prepared.exportedFile(parameters), parameters, settings));
    }
    return executeEach(prepared, List.of(parameters), settings, count -> {});
  }

  /** Takes the writer's lock until the transaction ends. With auto-commit on it does nothing. */
  public void lock(Cancellation cancellation) {
    if (!autoCommit) {
      guarded(
          true,
          () -> {
            transaction.reserve(cancellation);
            return transaction;
          });
    }
  }

  /** Returns a point to go back to, until the transaction ends or goes back to an earlier one. */
  public Transaction.Savepoint savepoint() {
    Transaction.Savepoint point = guarded(false, transaction::savepoint);
    return () ->
        guarded(
            true,
            () -> {
              point.rollBack();
              return point;
            });
  }

  /**
   * Runs a change for each set of parameters. With auto-commit on, they are one commit.
   *
   * @param counts takes the rows that each run changed
   */
  public Cursor executeEach(
      Prepared prepared,
      List<? extends List<? extends @Nullable Object>> parameterSets,
      Settings settings,
      LongConsumer counts) {
    Changes changes = new Changes(engine, transaction, settings.cancellation(), settings.today());
    long[] rows = {0};
    guarded(
        true,
        () -> {
          parameterSets.forEach(parameters -> checkCount(prepared, parameters));
          changes.makeEach(
              prepared.statement(), parameterSets, counts.andThen(count -> rows[0] += count));
          return changes;
        });
    if (autoCommit || !transaction.needsLock()) {
      transaction.commit();
    }
    return Cursor.ofChange(rows[0], changes.outcome());
  }

  /** Returns the columns that a query would give. Only its subqueries are run. */
  public List<Column> columnsOf(Prepared query, List<? extends @Nullable Object> parameters) {
    Statement.Read read = requireNonNull(query.read());
    return guarded(
        false,
        () ->
            retried(
                () -> {
                  try (StatementExecution run =
                      new StatementExecution(
                          engine, transaction.catalog(), parameters, new Cancellation(), true)) {
                    return run.columns(read);
                  }
                }));
  }

  /** Returns the store as the next statement would see it. */
  public StoreSnapshot snapshot() {
    return guarded(false, transaction::snapshot);
  }

  /** A table or a view, as a list of columns describes it. */
  public record Relation(
      String name, TableSchema schema, Constraints constraints, Map<String, String> settings) {
    /** Returns the type that a column was declared with, where that is stored as another. */
    public Optional<String> declaredType(int column) {
      return Optional.ofNullable(
          settings.get(TypeNames.settingFor(schema.columns().get(column).name())));
    }
  }

  /** Returns some of the tables and views, sorted by name, but no view that fails. */
  public List<Relation> relations(Predicate<String> wanted) {
    Supplier<List<TableOutline>> outlines =
        () ->
            new StatementLookups(engine, transaction.catalog(), new Cancellation())
                .outlines(wanted);
    return guarded(false, () -> retried(outlines)).stream()
        .map(
            table ->
                new Relation(table.name(), table.schema(), table.constraints(), table.settings()))
        .toList();
  }

  public boolean isAutoCommit() {
    return autoCommit;
  }

  /** Turning it on commits the transaction. */
  public void setAutoCommit(boolean on) {
    if (on && !autoCommit) {
      commit();
    }
    autoCommit = on;
  }

  /** Ends the transaction, whether or not it can be committed. */
  public void commit() {
    if (lost) {
      lost = false;
      throw new LostTransactionException(
          "Nothing was committed: a failed statement rolled the transaction back");
    }
    transaction.commit();
  }

  public void rollback() {
    lost = false;
    transaction.discard();
  }

  private Cursor read(
      Statement.Read read,
      @Nullable String sql,
      List<? extends @Nullable Object> parameters,
      Settings settings) {
    return retried(
        () -> {
          StatementExecution run =
              new StatementExecution(
                  engine,
                  transaction.catalog(),
                  parameters,
                  settings.cancellation(),
                  settings.usesTotals());
          Cursor cursor = null;
          try {
            run.context().useToday(settings.today());
            cursor = new Cursor(sql == null ? run.read(read) : run.read(read, sql), run::close);
            return cursor;
          } finally {
            if (cursor == null) {
              run.close();
            }
          }
        });
  }

  /** It changes nothing in the store, so it takes no lock. */
  private Cursor export(
      Statement.CopyTo copy,
      String file,
      List<? extends @Nullable Object> parameters,
      Settings settings) {
    transaction.catalog().checkFileAccess();
    Export export = new Export(file, Option.entries(copy.options()));
    try (Cursor rows = read(new Statement.Read(copy.query()), null, parameters, settings)) {
      List<String> warnings = new ArrayList<>(rows.warnings());
      long count =
          export.write(new Rows(rows.columns(), rows::next, engine.workers()), warnings::add);
      return Cursor.ofChange(count, ResultRows.of(List.of(), warnings, new Batch(0)));
    }
  }

  private static <T> T retried(Supplier<T> query) {
    for (int attempt = 1; ; attempt++) {
      try {
        return query.get();
      } catch (StaleSnapshotException e) {
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
      }
    }
  }

  /** Ends a transaction that cannot go on after a failure, or that holds the lock for nothing. */
  private <T> T guarded(boolean changes, Supplier<T> work) {
    if (lost) {
      throw new LostTransactionException(
          "A failed statement rolled the transaction back. Call rollback() to start a new one.");
    }
    try {
      return work.get();
    } catch (RuntimeException | Error e) {
      // A transaction keeps the cancellation of its first change, so it cannot outlive that.
      boolean cancelled =
          changes
              && e instanceof DaybookException known
              && known.kind() == DaybookException.Kind.CANCELLED;
      if (autoCommit || cancelled || !transaction.needsLock()) {
        lost = !autoCommit && transaction.needsLock();
        transaction.discard();
      }
      if (e instanceof VirtualMachineError error) {
        throw Exhaustion.of(error);
      }
      throw e;
    }
  }

  private static void checkCount(Prepared prepared, List<? extends @Nullable Object> parameters) {
    if (parameters.size() != prepared.parameterCount()) {
      throw SourcePosition.NOWHERE.badQuery(
          "The statement has "
              + prepared.parameterCount()
              + (prepared.parameterNames().isEmpty() ? " question mark" : " parameter")
              + (prepared.parameterCount() == 1 ? ", but " : "s, but ")
              + parameters.size()
              + (parameters.size() == 1 ? " value was given" : " values were given"));
    }
  }
}
