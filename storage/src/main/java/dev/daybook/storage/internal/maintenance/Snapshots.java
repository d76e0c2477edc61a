package dev.daybook.storage.internal.maintenance;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.catalog.StoreState;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.engine.CatalogEditor;
import dev.daybook.storage.internal.engine.LayoutRules;
import dev.daybook.storage.internal.engine.StoreEngine;
import dev.daybook.storage.internal.rewrite.MergePolicy;
import java.util.stream.Stream;

/** Pins the state of a store under a name, and lets it go. */
public final class Snapshots {
  private Snapshots() {}

  public static Catalog.Pinned take(StoreEngine engine, String name) {
    LayoutRules.checkName("snapshot", name);
    try (CatalogEditor editor = engine.edit(new Cancellation())) {
      Catalog catalog = editor.catalog();
      if (catalog.snapshot(name).isPresent()) {
        throw new DaybookException(
            DaybookException.Kind.BAD_INPUT,
            "The snapshot \""
                + name
                + "\" already exists. Choose another name, or drop that one first");
      }
      // Inline rows would stay in the catalog for as long as the snapshot does.
      StoreState present =
          catalog
              .present()
              .mapTables(table -> editor.merge(table.state(), MergePolicy.INLINE).applyTo(table));
      Catalog.Pinned pinned =
          new Catalog.Pinned(
              name,
              engine.settings().clock().millis(),
              present.mapTables(table -> TableEntry.of(table.state())));
      editor.publish(
          catalog
              .withPresent(present)
              .withSnapshots(
                  Stream.concat(catalog.snapshots().stream(), Stream.of(pinned)).toList()));
      return pinned;
    }
  }

  /** Returns whether there was such a snapshot. */
  public static boolean drop(StoreEngine engine, String name) {
    if (engine.catalog().snapshot(name).isEmpty()) {
      return false;
    }
    try (CatalogEditor editor = engine.edit(new Cancellation())) {
      Catalog catalog = editor.catalog();
      editor.publish(
          catalog.withSnapshots(
              catalog.snapshots().stream()
                  .filter(other -> !Names.match(other.name(), name))
                  .toList()));
      return catalog.snapshot(name).isPresent();
    }
  }
}
