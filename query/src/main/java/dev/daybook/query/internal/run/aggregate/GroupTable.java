package dev.daybook.query.internal.run.aggregate;

import static java.util.Objects.requireNonNull;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.work.Workers;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.group.Grouper;
import dev.daybook.query.internal.expression.group.KeyRanges;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import dev.daybook.query.internal.run.execution.Execution;
import dev.daybook.query.internal.run.execution.MemoryBudget;
import dev.daybook.query.internal.run.execution.MemorySource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups that one thread has met, with the state of each aggregate. */
final class GroupTable {
  private static final int MOST_SLOTS = 1 << 20;

  /** Twice what a slot takes for most aggregates, to leave room for the groups. */
  private static final int BYTES_PER_SLOT = 32;

  /** Clearing this many places of an array is still quicker than hashing one row. */
  private static final int PLACES_PER_ROW = 32;

  private static final int BYTES_PER_EXPECTED_GROUP = 256;

  private final AggregateShape shape;
  private final Execution execution;
  private final int[] keyColumns;
  private final Grouper grouper;
  private final AggregateStates states;
  private final MemoryBudget.Account account;
  private final Scratch scratch = new Scratch();
  private final long mostSlots;
  private final KeyRanges slotRanges;
  private @Nullable SlotTable slots;
  private int capacity;

  /** Takes a guess at the rows that it will get, which decides whether a {@link SlotTable} pays. */
  GroupTable(AggregateShape shape, long expectedRows, Execution execution) {
    this.shape = shape;
    this.execution = execution;
    long affordable =
        Math.min(
            MOST_SLOTS,
            execution.memory().partitionBytes() / BYTES_PER_SLOT / (shape.calls().size() + 1));
    mostSlots = shape.keepsValues() ? 0 : Math.min(affordable, expectedRows);
    keyColumns = shape.keyColumns();
    grouper =
        new Grouper(
            Expression.types(shape.keys()),
            Math.min(4 * affordable, PLACES_PER_ROW * expectedRows + 4 * Batch.ROWS));
    slotRanges = grouper.newRanges();
    states = new AggregateStates(shape, execution.cancellation());
    account = execution.memory().open("grouping");
    reserve();
  }

  /**
   * Merges tables in pairs, side by side where they are large, and returns the one that is left. If
   * all have nothing but the same slots, no key is looked up, and that one takes no more keys.
   */
  static GroupTable mergeAll(List<GroupTable> tables, Workers workers) {
    if (!tables.stream().allMatch(tables.get(0)::hasOnlySameSlots)) {
      settleAll(tables, workers);
    }
    List<GroupTable> left = new ArrayList<>(tables);
    while (left.size() > 1) {
      left.sort(Comparator.comparingInt(GroupTable::size).reversed());
      int kept = (left.size() + 1) / 2;
      List<GroupTable> merged = left.subList(kept, left.size());
      if (merged.stream().allMatch(GroupTable::isSmall)) {
        merged.forEach(left.get(0)::merge);
      } else {
        workers.run(merged.size(), (worker, pair) -> left.get(pair).merge(merged.get(pair)));
      }
      merged.clear();
    }
    return left.get(0);
  }

  private boolean hasOnlySameSlots(GroupTable other) {
    return slots != null
        && other.slots != null
        && other.size() == 0
        && slots.matches(other.slots)
        && grouper.splitsLike(other.grouper);
  }

  private static void settleAll(List<GroupTable> tables, Workers workers) {
    if (tables.stream()
        .allMatch(table -> table.slots == null || table.slots.size() <= Batch.ROWS)) {
      tables.forEach(GroupTable::settle);
    } else {
      workers.run(tables.size(), (worker, table) -> tables.get(table).settle());
    }
  }

  /** Takes a guess at the number of groups, before the first row. */
  void expect(long groups) {
    grouper.expect(
        (int)
            Math.min(
                Math.min(groups, MOST_SLOTS),
                execution.memory().partitionBytes() / BYTES_PER_EXPECTED_GROUP));
  }

  int size() {
    return grouper.size();
  }

  int[] keyColumns() {
    return keyColumns;
  }

  AggregateStates states() {
    return states;
  }

  void add(Batch batch) {
    Vector[] keys = batch.columns(keyColumns).columns();
    int[] groups = scratch.ints(batch.size());
    Vector[] parts = grouper.split(keys, batch.size());
    SlotTable direct = Grouper.isOneKey(parts) ? null : slotsFor(parts);
    if (direct != null) {
      direct.add(parts, batch, groups);
    } else {
      int only = grouper.assignParts(parts, batch.size(), groups);
      reserve();
      for (int call = 0; call < states.count(); call++) {
        states.add(call, batch, only, groups);
      }
    }
  }

  /** Returns whether it finds its groups with no lookup, and so is quick however many they are. */
  boolean hasSlots() {
    return slots != null;
  }

  void settle() {
    if (slots != null) {
      slots.moveTo(
          (parts, rows, groups) -> {
            Grouper.spread(grouper.assignParts(parts, rows, groups), rows, groups);
            reserve();
          },
          states);
      slots = null;
    }
  }

  /** Adds an empty group for each key that has none. */
  void addKeys(Vector[] keys, int rows, int[] groups) {
    grouper.assignEach(keys, rows, groups);
    reserve();
  }

  /** Takes over all the groups of another table. Both are settled, or have the same slots. */
  private void merge(GroupTable other) {
    if (slots != null) {
      slots.merge(requireNonNull(other.slots));
      other.release();
      return;
    }
    int[] into = new int[other.size()];
    int[] groups = scratch.ints(Math.min(into.length, Batch.ROWS));
    for (int from = 0; from < into.length; from += Batch.ROWS) {
      execution.cancellation().check();
      int count = Math.min(Batch.ROWS, into.length - from);
      addKeys(other.keys(from, from + count), count, groups);
      System.arraycopy(groups, 0, into, from, count);
    }
    int[] all = new int[into.length];
    SelectionVectors.all(all.length, all);
    states.merge(other.states, all, into, into.length);
    other.release();
    tryHold();
  }

  /** Adds some groups of another table, given as their keys and then their numbers. */
  void merge(AggregateStates other, Batch groups) {
    int[] from = new int[groups.size()];
    long[] numbers = groups.column(keyColumns.length).values();
    for (int row = 0; row < from.length; row++) {
      from[row] = (int) numbers[row];
    }
    int[] into = scratch.ints(from.length);
    addKeys(groups.firstColumns(keyColumns.length).columns(), from.length, into);
    states.merge(other, from, into, from.length);
  }

  Vector[] keys(int from, int to) {
    return grouper.keys(from, to);
  }

  Vector result(int call) {
    return states.accumulator(call).finish(size(), execution.workers());
  }

  /** Returns a row for each group, with its keys and then its results. */
  MemorySource results() {
    if (slots != null) {
      return slots.results(grouper, execution);
    }
    Batch results = states.finish(size(), execution.workers());
    Grouper groups = grouper;
    return new MemorySource(
        size(),
        (from, to) -> AggregateStates.afterKeys(groups.keys(from, to), results.slice(from, to)),
        execution.cancellation());
  }

  long retainedBytes() {
    return grouper.retainedBytes()
        + states.retainedBytes()
        + (slots == null ? 0 : slots.retainedBytes());
  }

  /** Pays for its memory, for groups that cannot be split. Fails if there is too little. */
  void hold() {
    account.hold(retainedBytes());
  }

  /** Pays for its memory, or returns false if there is too little. */
  boolean tryHold() {
    return account.tryHold(retainedBytes());
  }

  void release() {
    account.hold(0);
  }

  private boolean isSmall() {
    return size() <= Batch.ROWS && !shape.keepsValues();
  }

  private @Nullable SlotTable slotsFor(Vector[] parts) {
    if (slotRanges.cover(parts)) {
      settle();
      long slotBytes = (long) BYTES_PER_SLOT * (shape.calls().size() + 1);
      if (slotRanges.combinations() <= mostSlots
          && execution.memory().mayFill((long) (slotRanges.combinations() * slotBytes))) {
        slots = new SlotTable(shape, slotRanges, parts, execution.cancellation());
      }
    }
    return slots;
  }

  private void reserve() {
    if (capacity < grouper.size()) {
      capacity = Math.max(grouper.size(), 2 * capacity);
      states.reserve(capacity);
    }
  }
}
