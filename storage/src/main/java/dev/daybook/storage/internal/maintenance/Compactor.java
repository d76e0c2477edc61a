package dev.daybook.storage.internal.maintenance;

import dev.daybook.Cancellation;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.catalog.TableState;
import dev.daybook.storage.internal.engine.CatalogEditor;
import dev.daybook.storage.internal.engine.StoreEngine;
import dev.daybook.storage.internal.rewrite.MergePolicy;

/** Merges the segments of every table, and frees the space of deleted rows and old commits. */
public final class Compactor {
  /** What undo may still hold of a table after a compaction. */
  private static final long UNDO_BYTES = 1 << 20;

  private Compactor() {}

  /** Makes a commit for each table, so that the disk needs room for one at a time. */
  public static void run(StoreEngine engine) {
    engine.folder().await();
    if (engine.catalog().dropped().stream().anyMatch(Compactor::isLarge)) {
      try (CatalogEditor editor = engine.edit(new Cancellation())) {
        editor.publish(
            editor
                .catalog()
                .withDropped(
                    editor.catalog().dropped().stream().filter(table -> !isLarge(table)).toList()));
      }
    }
    for (String name : engine.snapshot().tableNames()) {
      try (CatalogEditor editor = engine.edit(new Cancellation())) {
        TableEntry table = editor.catalog().present().table(name);
        if (table != null) {
          editor.publish(editor.catalog().withTable(editor.withRetention(compact(table, editor))));
        }
      }
    }
  }

  private static boolean isLarge(TableEntry dropped) {
    return dropped.states().mapToLong(TableState::bytes).sum() > UNDO_BYTES;
  }

  /** A last commit that only added rows stays apart, so that undoing it holds no second copy. */
  private static TableEntry compact(TableEntry table, CatalogEditor editor) {
    TableState state = table.state();
    TableState before = table.undo().isEmpty() ? state : table.undo().get(0);
    TableState basis = state.appendsTo(before) && state.bytes() > UNDO_BYTES ? before : state;
    return editor.merge(basis, MergePolicy.FULL).applyTo(table).limitingUndo(UNDO_BYTES, 0);
  }
}
