package dev.daybook.storage.internal.commit;

import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.io.FileKind;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one file of a table that a commit replaces.
 *
 * <pre>
 * body = state name:text history past | 0:number
 * </pre>
 *
 * The second form stands for no table, while one is being created or dropped.
 */
public record Manifest(TableState state, String name, History history, PastStates past) {
  static ByteSink encode(@Nullable Manifest manifest) {
    ByteSink sink = FileKind.MANIFEST.start();
    if (manifest == null) {
      sink.putNumber(0);
    } else {
      manifest.state.write(sink);
      sink.putText(manifest.name);
      manifest.history.write(sink);
      manifest.past.write(sink);
    }
    return sink;
  }

  static @Nullable Manifest decode(ByteSource source) {
    long id = source.nextNumber();
    return id == 0
        ? null
        : new Manifest(
            TableState.read(id, source),
            source.nextText(),
            History.read(source),
            PastStates.read(source));
  }

  /** Returns the files that the table needs as it stands. */
  Set<String> files() {
    Set<String> names = state.files();
    for (long id : history.fileIds()) {
      names.add(FileIds.name(id, History.SUFFIX));
    }
    return names;
  }
}
