package dev.daybook.query.internal.run.aggregate;

import dev.daybook.Cancellation;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.query.internal.expression.aggregate.Count;
import dev.daybook.query.internal.expression.aggregate.Validity;
import dev.daybook.query.internal.expression.group.Grouper;
import dev.daybook.query.internal.expression.group.KeyRanges;
import dev.daybook.query.internal.expression.group.KeySlots;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemorySource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Aggregates by keys from narrow ranges with no lookup: a key's slot is computed, and indexes the
 * accumulators. Its slots become groups only when a key leaves the ranges, or if the threads' slots
 * differ.
 */
final class SlotTable {
  /** Finds or adds the groups of some keys. */
  interface Groups {
    void assign(Vector[] parts, int rows, int[] groups);
  }

  /** With few keys, rows would wait for each other to update the same slot, so each has several. */
  private static final int FEW_KEYS = 32;

  private static final int COPIES_OF_FEW = 4;
  private static final int MOST_KEYS_TO_COPY = 4096;

  private final KeySlots layout;
  private final AggregateStates states;
  private final boolean[] isCount;
  private final boolean counts;

  /** The rows that every count takes, such as those behind several averages, counted once. */
  private final Count sharedCount = new Count();

  /** A slot has had a row if one of these says so, or if it is marked. */
  private final List<Validity> validities = new ArrayList<>();

  private final boolean[] marked;

  /** Takes the keys of the first batch, which show how many meet in one. */
  SlotTable(AggregateShape shape, KeyRanges ranges, Vector[] parts, Cancellation cancellation) {
    double keysInBatch = 1;
    for (Vector part : parts) {
      keysInBatch *= part.max() - part.min() + 1.0;
    }
    boolean few = keysInBatch <= FEW_KEYS && ranges.combinations() <= MOST_KEYS_TO_COPY;
    layout = new KeySlots(ranges, few ? COPIES_OF_FEW : 1);
    states = new AggregateStates(shape, cancellation);
    states.reserve(layout.count());
    marked = new boolean[layout.count()];
    isCount = new boolean[states.count()];
    boolean any = false;
    for (int call = 0; call < isCount.length; call++) {
      isCount[call] = states.accumulator(call) instanceof Count;
      any |= isCount[call];
      if (states.accumulator(call) instanceof Validity validity) {
        validities.add(validity);
      }
    }
    counts = any;
    if (counts) {
      sharedCount.reserve(layout.count());
      validities.add(sharedCount);
    }
  }

  /** Adds a batch whose keys lie within the ranges. */
  void add(Vector[] parts, Batch batch, int[] slots) {
    layout.assign(parts, batch.size(), slots);
    boolean sharesCount = counts;
    boolean tracked = false;
    for (int call = 0; call < isCount.length; call++) {
      boolean whole = states.takesEveryRow(call, batch);
      sharesCount &= whole || !isCount[call];
      tracked |= whole && states.accumulator(call) instanceof Validity;
    }
    if (sharesCount) {
      sharedCount.add(slots, batch);
    }
    int first = layout.first(parts);
    int end = layout.end(parts);
    for (int call = 0; call < isCount.length; call++) {
      if (!(isCount[call] ? sharesCount : isUnmoved(call, batch, first, end))) {
        states.add(call, batch, Grouper.SEVERAL, slots);
      }
    }
    for (int row = 0; !tracked && row < batch.size(); row++) {
      marked[slots[row]] = true;
    }
  }

  /** Returns whether bounds show that a batch with few slots leaves an aggregate as it is. */
  private boolean isUnmoved(int call, Batch batch, int first, int end) {
    return end - first < batch.size()
        && states.argumentColumns(call).length == 1
        && states
            .accumulator(call)
            .isUnmovedBy(batch.column(states.argumentColumns(call)[0]), first, end);
  }

  /** Adds each slot that has had a row to the group of its key. */
  void moveTo(Groups groups, AggregateStates target) {
    int[] used = usedSlots();
    int[] into = new int[Math.min(used.length, Batch.ROWS)];
    for (int first = 0; first < used.length; first += Batch.ROWS) {
      int[] from = Arrays.copyOfRange(used, first, Math.min(used.length, first + Batch.ROWS));
      groups.assign(layout.parts(from, from.length), from.length, into);
      target.merge(states, from, into, from.length);
      addSharedCount(target, from, into);
    }
  }

  boolean matches(SlotTable other) {
    return layout.matches(other.layout);
  }

  /** Takes over the slots of a table that it {@link #matches}. */
  void merge(SlotTable other) {
    int[] used = other.usedSlots();
    states.merge(other.states, used, used, used.length);
    other.addSharedCount(states, used, used);
    for (int slot : used) {
      marked[slot] = true;
    }
  }

  /** Returns a row for each key, with its keys and then its results. No key has several slots. */
  MemorySource results(Grouper grouper, Execution execution) {
    int[] used = usedSlots();
    addSharedCount(states, used, used);
    Batch results = states.finish(size(), execution.workers());
    return new MemorySource(
        used.length,
        (from, to) -> {
          int[] slots = Arrays.copyOfRange(used, from, to);
          Vector[] keys = grouper.join(layout.parts(slots, slots.length), slots.length);
          return AggregateStates.afterKeys(keys, results.gather(slots, slots.length));
        },
        execution.cancellation());
  }

  private int[] usedSlots() {
    for (Validity validity : validities) {
      validity.markValid(marked);
    }
    int count = 0;
    for (boolean isUsed : marked) {
      count += isUsed ? 1 : 0;
    }
    int[] used = new int[count];
    for (int slot = 0, found = 0; found < count; slot++) {
      used[found] = slot;
      found += marked[slot] ? 1 : 0;
    }
    return used;
  }

  private void addSharedCount(AggregateStates target, int[] from, int[] into) {
    for (int call = 0; call < isCount.length; call++) {
      if (isCount[call]) {
        target.accumulator(call).merge(sharedCount, from, into, from.length);
      }
    }
  }

  int size() {
    return marked.length;
  }

  long retainedBytes() {
    return states.retainedBytes() + sharedCount.retainedBytes() + marked.length;
  }
}
