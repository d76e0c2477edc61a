package dev.daybook.query.internal.run.join;

import dev.daybook.Cancellation;
import dev.daybook.core.batch.Batch;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.evaluate.FilterEvaluator;
import dev.daybook.query.internal.expression.kernel.Scratch;
import dev.daybook.query.internal.expression.kernel.SelectionVectors;
import dev.daybook.query.internal.physical.plan.JoinResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins probe batches to a build side in memory, one after another, on one thread. */
final class Probe {
  private record Search(
      Candidates candidates, boolean isExact, JoinOutput tested, FilterEvaluator residuals) {}

  private final BuildSide build;
  private final JoinResult result;
  private final Cancellation cancellation;
  private final List<Search> searches = new ArrayList<>();
  private final JoinOutput output;
  private final int[] probeRows = new int[Batch.ROWS];
  private final int[] buildRows = new int[Batch.ROWS];
  private final Scratch passed = new Scratch();

  /**
   * Which rows of the batch are in a pair. A caller that has met them before may set flags after
   * {@link #start}.
   */
  final boolean[] matched = new boolean[Batch.ROWS];

  private Batch batch = new Batch(0);
  private int search;

  Probe(BuildSide build, Cancellation cancellation) {
    this.build = build;
    this.cancellation = cancellation;
    result = build.join.result();
    output = new JoinOutput(build.join, build.join.outputs());
    for (JoinIndex index : build.indexes) {
      List<Expression> residuals = index.lookup().residuals();
      List<Symbol> read = List.copyOf(Expression.symbols(residuals, List.of()));
      searches.add(
          new Search(
              new Candidates(index, build.join.probe().outputs()),
              residuals.isEmpty(),
              new JoinOutput(build.join, read),
              FilterEvaluator.ofAll(residuals, read, build.allowance)));
    }
  }

  void start(Batch probe) {
    batch = probe;
    Arrays.fill(matched, 0, probe.size(), false);
    search = 0;
    searches.forEach(each -> each.candidates.start(probe));
  }

  /**
   * Returns the batch's next pairs, or null once all are found. A join that gives none only notes
   * its matches.
   */
  @Nullable Batch nextPairs() {
    boolean oneWillDo = !result.givesPairs() && result.build() == JoinResult.Kept.NONE;
    while (search < searches.size()) {
      cancellation.check();
      Search current = searches.get(search);
      if (oneWillDo) {
        current.candidates.dropProbeRows(matched);
      } else if (!result.givesPairs()
          && searches.size() == 1
          && current.isExact
          && build.indexes.get(0).ranges() == null) {
        current.candidates.dropChainsAt(build.matched);
      }
      if (!current.candidates.hasMore()) {
        search++;
        continue;
      }
      int count = keepTrue(current, current.candidates.next(probeRows, buildRows, oneWillDo));
      markMatched(count);
      if (count > 0 && result.givesPairs()) {
        return output.ofPairs(batch, probeRows, build.rows, buildRows, count);
      }
    }
    return null;
  }

  /**
   * Returns the batch's rows that are given by themselves, or null. All its pairs must have been
   * found.
   */
  @Nullable Batch keptRows() {
    if (result.probe() == JoinResult.Kept.NONE) {
      return null;
    }
    int ifMatched = result.probe().includes(true) ? 1 : 0;
    int otherwise = result.probe().includes(false) ? 1 : 0;
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      probeRows[count] = row;
      count += matched[row] ? ifMatched : otherwise;
    }
    return count == 0 ? null : output.ofProbe(batch, probeRows, count, matched);
  }

  private int keepTrue(Search current, int count) {
    if (current.isExact) {
      return count;
    }
    int[] positions = passed.ints(count);
    int kept =
        current.residuals.select(
            current.tested.ofPairs(batch, probeRows, build.rows, buildRows, count), positions);
    SelectionVectors.narrow(probeRows, positions, kept);
    return SelectionVectors.narrow(buildRows, positions, kept);
  }

  private void markMatched(int count) {
    for (int i = 0; result.probe() != JoinResult.Kept.NONE && i < count; i++) {
      if (result.isSingle() && matched[probeRows[i]]) {
        throw JoinOutput.secondMatch();
      }
      matched[probeRows[i]] = true;
    }
    if (result.build() != JoinResult.Kept.NONE) {
      build.markMatched(buildRows, count);
    }
  }
}
