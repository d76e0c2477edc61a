package dev.daybook.query.internal.optimize;

import dev.daybook.Cancellation;
import dev.daybook.query.internal.bind.plan.Plan;

/** Rewrites a plan into one with the same rows and outputs. Applying it again changes nothing. */
interface Rule {
  Plan apply(Plan plan);

  /** A rule that does more than walk the plan overrides this, so that a timeout can stop it. */
  default Plan apply(Plan plan, Cancellation cancellation) {
    return apply(plan);
  }
}
