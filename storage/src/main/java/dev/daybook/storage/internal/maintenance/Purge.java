package dev.daybook.storage.internal.maintenance;

import dev.daybook.Cancellation;
import dev.daybook.DaybookException;
import dev.daybook.storage.internal.catalog.Catalog;
import dev.daybook.storage.internal.catalog.StoreState;
import dev.daybook.storage.internal.catalog.TableEntry;
import dev.daybook.storage.internal.catalog.TableState;
import dev.daybook.storage.internal.engine.CatalogEditor;
import dev.daybook.storage.internal.engine.StoreEngine;
import dev.daybook.storage.internal.rewrite.MergePolicy;
import dev.daybook.storage.internal.segment.SegmentState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Leaves no file that holds a value which the tables no longer have. It is one commit. */
public final class Purge {
  private final CatalogEditor editor;

  /** What has been written in place of each segment, so that snapshots go on sharing it. */
  private final Map<List<Object>, List<SegmentState>> rewritten = new HashMap<>();

  private Purge(CatalogEditor editor) {
    this.editor = editor;
  }

  public static void run(StoreEngine engine) {
    engine.folder().await();
    if (engine.files().newest().version() == 0) {
      return;
    }
    try (CatalogEditor editor = engine.edit(new Cancellation())) {
      Catalog catalog = editor.catalog();
      checkSnapshots(catalog);
      Purge purge = new Purge(editor);
      editor.publishAndErase(
          catalog
              .withPresent(purge.erase(catalog.present()))
              .withDropped(List.of())
              .withSnapshots(
                  catalog.snapshots().stream()
                      .map(
                          pinned ->
                              new Catalog.Pinned(
                                  pinned.name(), pinned.epochMillis(), purge.erase(pinned.state())))
                      .toList()));
    }
  }

  private static void checkSnapshots(Catalog catalog) {
    Set<Long> present =
        catalog.present().tables().values().stream()
            .map(table -> table.state().erasures())
            .collect(Collectors.toSet());
    List<String> blocking =
        catalog.snapshots().stream()
            .filter(
                pinned ->
                    pinned.state().tables().values().stream()
                        .map(TableEntry::state)
                        .anyMatch(
                            state -> state.liveRows() > 0 && !present.contains(state.erasures())))
            .map(pinned -> "\"" + pinned.name() + "\"")
            .toList();
    if (!blocking.isEmpty()) {
      throw new DaybookException(
          DaybookException.Kind.BAD_INPUT,
          "Nothing was purged: values may have been deleted or changed since the snapshot"
              + (blocking.size() == 1 ? " " : "s ")
              + String.join(", ", blocking)
              + ", which would keep them. To give a snapshot up, run daybook snapshot STORE NAME --drop");
    }
  }

  private StoreState erase(StoreState store) {
    return store.mapTables(table -> table.withState(erase(table.state())).withUndo(List.of()));
  }

  private TableState erase(TableState old) {
    TableState state = editor.merge(old, MergePolicy.INLINE).applyTo(old);
    List<SegmentState> segments = new ArrayList<>();
    for (SegmentState segment : state.segments()) {
      TableState alone = state.withSegments(List.of(segment));
      // States with one count of erasures have deleted the same rows of a segment.
      List<Object> key = List.of(segment.id(), state.erasures(), state.layout());
      segments.addAll(
          rewritten.computeIfAbsent(
              key, absent -> editor.merge(alone, MergePolicy.ERASING).applyTo(alone).segments()));
    }
    return state.withSegments(segments);
  }
}
