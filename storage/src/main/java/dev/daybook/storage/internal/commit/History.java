package dev.daybook.storage.internal.commit;

import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import dev.daybook.storage.internal.io.FileIds;
import dev.daybook.storage.internal.io.FileKind;
import dev.daybook.storage.internal.segment.TableFiles;
import java.util.ArrayList;
import java.util.List;

/**
 * The commits of a table that still stand. Old ones move to files, so the manifest stays small.
 *
 * <pre>
 * history = files:number id:number* steps
 * body of a history file = id:number steps
 * </pre>
 *
 * @param fileIds the files of the oldest steps
 * @param recent the steps after those, which include every one that can be undone
 */
public record History(List<Long> fileIds, List<Step> recent) {
  public static final History EMPTY = new History(List.of(), List.of());

  static final String SUFFIX = ".history";
  private static final int STEPS_IN_FILE = 128;

  public int size() {
    return fileIds.size() * STEPS_IN_FILE + recent.size();
  }

  public Step last() {
    return recent.get(recent.size() - 1);
  }

  /** Adds a step, which may write a file. */
  public History plus(Step step, TableFiles files) {
    List<Step> steps = new ArrayList<>(recent);
    steps.add(step);
    if (steps.size() <= STEPS_IN_FILE + PastStates.UNDO_STEPS) {
      return new History(fileIds, steps);
    }
    long id = FileIds.next();
    ByteSink sink = FileKind.HISTORY.start();
    sink.putNumber(id);
    Step.writeAll(steps.subList(0, STEPS_IN_FILE), sink);
    FileKind.write(files.disk(), files.resolve(FileIds.name(id, SUFFIX)), sink);
    List<Long> ids = new ArrayList<>(fileIds);
    ids.add(id);
    return new History(ids, List.copyOf(steps.subList(STEPS_IN_FILE, steps.size())));
  }

  public History withoutLast() {
    return new History(fileIds, List.copyOf(recent.subList(0, recent.size() - 1)));
  }

  /** Returns the steps from an index on, oldest first. */
  public List<Step> from(int first, TableFiles files) {
    int firstFile = Math.min(first / STEPS_IN_FILE, fileIds.size());
    List<Step> steps = new ArrayList<>();
    for (long id : fileIds.subList(firstFile, fileIds.size())) {
      steps.addAll(Step.readAll(files.read(FileKind.HISTORY, FileIds.name(id, SUFFIX))));
    }
    steps.addAll(recent);
    return steps.subList(first - firstFile * STEPS_IN_FILE, steps.size());
  }

  void write(ByteSink sink) {
    sink.putNumber(fileIds.size());
    for (long id : fileIds) {
      sink.putNumber(id);
    }
    Step.writeAll(recent, sink);
  }

  static History read(ByteSource source) {
    List<Long> ids = new ArrayList<>();
    for (int left = source.nextSmall(); left > 0; left--) {
      ids.add(source.nextNumber());
    }
    return new History(ids, Step.readAll(source));
  }
}
