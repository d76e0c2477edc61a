package dev.daybook.query.internal.optimize;

import dev.daybook.Cancellation;
import dev.daybook.query.internal.bind.plan.Plan;
import java.util.List;

/** Applies each rule once, in order. */
public final class Optimizer {
  static final List<Rule> RULES =
      List.of(
          new UnnestSubqueries(),
          new FactorDisjunctions(),
          new PushDownFilters(),
          new RollUpGroups(),
          new SumStoredColumns(),
          new OrderJoins(),
          new ReduceExistenceJoins(),
          new GroupBeforeJoin(),
          new PushDownLimits(),
          new PruneColumns(),
          new LimitWindows(),
          new MergeProjections());

  private Optimizer() {}

  public static Plan optimize(Plan bound, Cancellation cancellation) {
    Plan plan = PlanSize.checked(bound);
    for (Rule rule : RULES) {
      cancellation.check();
      plan = rule.apply(plan, cancellation);
    }
    return plan;
  }
}
