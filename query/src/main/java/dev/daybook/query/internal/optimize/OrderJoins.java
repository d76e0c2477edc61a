package dev.daybook.query.internal.optimize;

import dev.daybook.Cancellation;
import dev.daybook.query.internal.bind.plan.Estimates;
import dev.daybook.query.internal.bind.plan.Plan;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Orders joins by the rows that they are expected to give, whatever their order in FROM. */
final class OrderJoins implements Rule {
  @Override
  public Plan apply(Plan plan) {
    return apply(plan, new Cancellation());
  }

  @Override
  public Plan apply(Plan plan, Cancellation cancellation) {
    return order(plan, new Estimates(plan), cancellation);
  }

  private Plan order(Plan plan, Estimates estimates, Cancellation cancellation) {
    if (!JoinGraph.isReorderable(plan)) {
      return plan.mapInputs(input -> order(input, estimates, cancellation));
    }
    JoinGraph graph =
        new JoinGraph(plan, leaf -> order(leaf, estimates, cancellation), cancellation);
    List<JoinGraph.Tree> trees = graph.leaves();
    trees.sort(Comparator.comparingDouble(tree -> -estimates.rows(tree.plan())));
    while (trees.size() > 1 || graph.hasAttachments()) {
      cancellation.check();
      // The smallest result comes first. The keys that a join passes to the scans below it mend
      // most of what such greed gets wrong.
      JoinGraph.Step best =
          Collections.min(
              graph.steps(trees), Comparator.comparingDouble(step -> estimates.rows(step.join())));
      trees.set(trees.indexOf(best.left()), graph.take(best));
      trees.remove(best.right());
    }
    return Plan.Project.only(trees.get(0).plan(), plan.outputs());
  }
}
