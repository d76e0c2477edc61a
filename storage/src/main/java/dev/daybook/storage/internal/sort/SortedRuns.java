package dev.daybook.storage.internal.sort;

import static java.util.Objects.requireNonNull;

import dev.daybook.DaybookException;
import dev.daybook.storage.internal.merge.MergeSource;
import dev.daybook.storage.internal.merge.SegmentMerger;
import dev.daybook.storage.internal.merge.SegmentSource;
import dev.daybook.storage.internal.merge.WriteBudget;
import dev.daybook.storage.internal.segment.SegmentInfo;
import dev.daybook.storage.internal.segment.SegmentState;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Holds the sorted runs of a load in the order of its input, and spills them when they fill their
 * share of memory. One thread spills while the others go on, until they too are out of room.
 */
final class SortedRuns {
  private final SegmentMerger merger;
  private final WriteBudget budget;

  /** By place in the input. Runs are neighbours there if one's {@code next} is the other's key. */
  private final TreeMap<Long, Slot> slots = new TreeMap<>();

  private final ReentrantLock spilling = new ReentrantLock();
  private final TreeMap<Long, List<SegmentInfo>> spills = new TreeMap<>();
  private final AtomicLong heldBytes = new AtomicLong();

  /** A run, or the end of a part if there is none. */
  private record Slot(@Nullable PackedRun run, long next) {}

  SortedRuns(SegmentMerger merger) {
    this.merger = merger;
    budget = merger.budget();
  }

  void add(int part, int sequence, PackedRun run) {
    put(place(part, sequence), new Slot(run, place(part, sequence + 1)));
    long held = hold(run.retainedBytes());
    if (held > budget.heldBytes()) {
      spilling.lock();
    } else if (held <= budget.spillBytes() || !spilling.tryLock()) {
      return;
    }
    try {
      if (heldBytes.get() > budget.spillBytes()) {
        spillAll();
      }
    } finally {
      spilling.unlock();
    }
  }

  private long hold(long moreBytes) {
    budget.memory().add(moreBytes);
    return heldBytes.addAndGet(moreBytes);
  }

  void endPart(int part, int runs) {
    put(place(part, runs), new Slot(null, place(part + 1, 0)));
  }

  private static long place(int part, int sequence) {
    return ((long) part << 32) | sequence;
  }

  private synchronized void put(long place, Slot slot) {
    slots.put(place, slot);
  }

  /** Takes the runs, in groups that no other rows can come between. */
  private synchronized NavigableMap<Long, List<PackedRun>> takeGroups() {
    TreeMap<Long, List<PackedRun>> groups = new TreeMap<>();
    long start = -1;
    long expected = -1;
    for (Map.Entry<Long, Slot> entry : slots.entrySet()) {
      start = entry.getKey() == expected ? start : entry.getKey();
      expected = entry.getValue().next;
      PackedRun run = entry.getValue().run;
      if (run != null) {
        groups.putIfAbsent(start, new ArrayList<>());
        requireNonNull(groups.get(start)).add(run);
      }
    }
    slots.clear();
    return groups;
  }

  private void spillAll() {
    NavigableMap<Long, List<PackedRun>> groups = takeGroups();
    while (!groups.isEmpty()) {
      Map.Entry<Long, List<PackedRun>> group = groups.pollFirstEntry();
      spills.put(group.getKey(), merger.spill(group.getValue()));
      for (PackedRun run : group.getValue()) {
        hold(-run.retainedBytes());
      }
    }
  }

  /** Merges everything into the final segments, once every part has ended. */
  List<SegmentInfo> merge() {
    spilling.lock();
    try {
      if (spills.size() > WriteBudget.FAN_IN) {
        spillAll();
        return merger.merge(merger.open(SegmentState.of(spilled())));
      }
      TreeMap<Long, List<? extends MergeSource>> groups = new TreeMap<>(takeGroups());
      for (Map.Entry<Long, List<SegmentInfo>> spill : spills.entrySet()) {
        groups.put(
            spill.getKey(),
            SegmentSource.of(merger.files(), SegmentState.of(spill.getValue()), merger.layout()));
      }
      List<MergeSource> sources = new ArrayList<>();
      for (List<? extends MergeSource> group : groups.values()) {
        sources.addAll(group);
      }
      return merger.merge(sources);
    } finally {
      spilling.unlock();
    }
  }

  private List<SegmentInfo> spilled() {
    List<SegmentInfo> segments = new ArrayList<>();
    for (List<SegmentInfo> spill : spills.values()) {
      segments.addAll(spill);
    }
    return segments;
  }

  /** Lets go of the runs, and removes the spills. */
  void discard() {
    spilling.lock();
    try {
      takeGroups();
      hold(-heldBytes.get());
      for (SegmentInfo segment : spilled()) {
        for (String name : segment.files()) {
          merger.files().disk().delete(merger.files().resolve(name));
        }
      }
    } catch (DaybookException e) {
      // No commit lists these files, so the next sweep removes them.
    } finally {
      spills.clear();
      spilling.unlock();
    }
  }
}
