package dev.daybook.query.internal.session;

import dev.daybook.query.internal.bind.Catalog;
import dev.daybook.query.internal.syntax.Place;
import dev.daybook.query.internal.syntax.Statement;
import dev.daybook.storage.internal.table.Engine;
import dev.daybook.storage.internal.table.Segment;
import dev.daybook.storage.internal.table.StaleSnapshotException;
import dev.daybook.storage.internal.table.Transaction;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Runs statements on a store, one at a time. */
public final class Session {
  /** How often a query starts again because a commit removed a file before it was opened. */
  private static final int MOST_ATTEMPTS = 100;

  private final Engine engine;

  public Session(Engine engine) {
    this.engine = engine;
  }

  public Cursor execute(
      Prepared prepared, List<? extends @Nullable Object> parameters, Settings settings) {
    if (parameters.size() != prepared.parameterCount()) {
      throw Place.NOWHERE.badQuery(
          "The statement has "
              + prepared.parameterCount()
              + " question marks, but "
              + parameters.size()
              + " values were given");
    }
    settings.cancellation().check();
    Statement statement = prepared.statement();
    if (statement instanceof Statement.Read read) {
      return read(read, parameters, settings);
    } else if (statement instanceof Statement.Delete delete) {
      return delete(delete, parameters, settings);
    } else if (statement instanceof Statement.Drop drop) {
      if (!engine.dropTable(drop.table().name(), settings.cancellation()) && !drop.ifExists()) {
        throw Catalog.of(engine).missing(drop.table());
      }
      return Cursor.ofChange(0, List.of());
    }
    throw Place.NOWHERE.unsupported(
        "Only SELECT, EXPLAIN, DELETE and DROP TABLE are supported here");
  }

  private Cursor read(
      Statement.Read read, List<? extends @Nullable Object> parameters, Settings settings) {
    for (int attempt = 1; ; attempt++) {
      Run run = new Run(engine, Catalog.of(engine), parameters, settings);
      Cursor cursor = null;
      try {
        cursor = run.read(read);
        return cursor;
      } catch (StaleSnapshotException e) {
        if (attempt == MOST_ATTEMPTS) {
          throw e;
        }
      } catch (OutOfMemoryError e) {
        throw run.outOfMemory();
      } finally {
        if (cursor == null) {
          run.close();
        }
      }
    }
  }

  private Cursor delete(
      Statement.Delete delete, List<? extends @Nullable Object> parameters, Settings settings) {
    Catalog catalog = Catalog.of(engine);
    // Asked before the lock, so that a mistyped store is not created.
    if (catalog.find(delete.table().name()).isEmpty()) {
      throw catalog.missing(delete.table());
    }
    try (Transaction transaction = engine.begin(delete.table().name(), settings.cancellation());
        Run run =
            new Run(
                engine,
                catalog.with(delete.table().name(), transaction::snapshot),
                parameters,
                settings)) {
      long deleted = 0;
      for (Map.Entry<Segment, RoaringBitmap> rows :
          run.findRows(delete.table(), delete.where()).entrySet()) {
        transaction.delete(rows.getKey(), rows.getValue());
        deleted += rows.getValue().getLongCardinality();
      }
      if (deleted > 0) {
        transaction.commit("delete", List.of());
      }
      return Cursor.ofChange(deleted, run.context().warnings());
    }
  }
}
