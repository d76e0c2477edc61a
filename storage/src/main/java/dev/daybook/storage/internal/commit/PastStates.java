package dev.daybook.storage.internal.commit;

import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The earlier states whose files a table keeps. Each is in a file of its own.
 *
 * <pre>
 * past = retentionMillis:number undoable:number id:number* retained:number (id:number until:number)*
 * body of a state file = state
 * </pre>
 *
 * @param retentionMillis how long a state stays readable once a commit has replaced it
 * @param undoable the states that undo goes back to, the newest first
 * @param retained the epoch millisecond until which each replaced state is kept for its readers
 */
public record PastStates(long retentionMillis, List<Long> undoable, Map<Long, Long> retained) {
  public static final PastStates NONE = new PastStates(0, List.of(), Map.of());

  /** The most commits that can be undone in a row. */
  public static final int UNDO_STEPS = 10;

  public PastStates withRetention(long millis) {
    return new PastStates(millis, undoable, retained);
  }

  public PastStates withUndoable(List<Long> ids) {
    return new PastStates(retentionMillis, List.copyOf(ids), retained);
  }

  /** Starts the retention of a state that is being replaced, and ends those that have run out. */
  public PastStates retire(long id, long now) {
    Map<Long, Long> kept = new LinkedHashMap<>();
    for (Map.Entry<Long, Long> state : retained.entrySet()) {
      if (state.getValue() > now) {
        kept.put(state.getKey(), state.getValue());
      }
    }
    if (retentionMillis > 0) {
      kept.put(id, now + retentionMillis);
    }
    return new PastStates(retentionMillis, undoable, kept);
  }

  public Set<Long> ids() {
    Set<Long> ids = new LinkedHashSet<>(undoable);
    ids.addAll(retained.keySet());
    return ids;
  }

  void write(ByteSink sink) {
    sink.putNumber(retentionMillis);
    sink.putNumber(undoable.size());
    for (long id : undoable) {
      sink.putNumber(id);
    }
    sink.putNumber(retained.size());
    for (Map.Entry<Long, Long> state : retained.entrySet()) {
      sink.putNumber(state.getKey());
      sink.putNumber(state.getValue());
    }
  }

  static PastStates read(ByteSource source) {
    long retentionMillis = source.nextNumber();
    List<Long> undoable = new ArrayList<>();
    for (int left = source.nextSmall(); left > 0; left--) {
      undoable.add(source.nextNumber());
    }
    Map<Long, Long> retained = new LinkedHashMap<>();
    for (int left = source.nextSmall(); left > 0; left--) {
      retained.put(source.nextNumber(), source.nextNumber());
    }
    return new PastStates(retentionMillis, undoable, retained);
  }
}
