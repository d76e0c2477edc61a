package dev.daybook.storage.contract;

import dev.daybook.core.value.Names;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The whole store as of one commit. It never changes, and holds no file open. */
public interface StoreSnapshot {
  /** The one of the {@link #settings} that names a table, which then cannot be removed. */
  String HOLIDAYS = "calendar.holidays";

  StoreSnapshot EMPTY =
      new StoreSnapshot() {
        @Override
        public List<String> tableNames() {
          return List.of();
        }

        @Override
        public Optional<TableSnapshot> table(String name) {
          return Optional.empty();
        }
      };

  /** Returns the names of the tables as they were first spelled, sorted. */
  List<String> tableNames();

  /** Finds a table by any spelling of its name. */
  Optional<TableSnapshot> table(String name);

  /** Returns the views, sorted by name. No view has the name of a table. */
  default List<View> views() {
    return List.of();
  }

  default Optional<View> view(String name) {
    return views().stream().filter(view -> Names.match(view.name(), name)).findFirst();
  }

  /** Returns what holds for the whole store. Storage reads none of it but {@link #HOLIDAYS}. */
  default Map<String, String> settings() {
    return Map.of();
  }

  /** Returns the names under which earlier states are pinned, oldest first. */
  default List<String> pinnedNames() {
    return List.of();
  }

  /** Returns the state that is pinned under a name. */
  default Optional<StoreSnapshot> asOf(String name) {
    return Optional.empty();
  }
}
