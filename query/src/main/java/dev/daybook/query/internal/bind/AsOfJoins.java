package dev.daybook.query.internal.bind;

import dev.daybook.query.internal.bind.plan.JoinCondition;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.plan.PreProjection;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Logical;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Conditions;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.expression.window.WindowCall;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Binds an ASOF join as a join on a range. Each right row holds from its own time to that of the
 * next row with the same keys, and the last one has no end.
 */
final class AsOfJoins {
  /** The right side with the end of each row's time, and the conditions with one on that end. */
  record Periods(Plan right, List<Expression> conditions) {}

  private AsOfJoins() {}

  static Periods toPeriods(SourcePosition place, Plan left, Plan right, List<Expression> written) {
    Set<Symbol> ofLeft = new HashSet<>(left.outputs());
    Set<Symbol> ofRight = new HashSet<>(right.outputs());
    List<Expression> conditions = Logical.conjuncts(written);
    PreProjection inputs = new PreProjection();
    List<Symbol> partition = new ArrayList<>();
    List<JoinCondition> inequalities = new ArrayList<>();
    for (Expression condition : conditions) {
      JoinCondition compared = JoinCondition.of(condition, ofLeft, ofRight);
      if (compared != null && compared.isEquality()) {
        partition.add(inputs.symbolFor(compared.right()));
      } else if (compared != null
          && compared.operator().isInequality()
          && compared.open() == null) {
        inequalities.add(compared);
      } else if (condition.readsOnly(ofRight)) {
        // The rows that fail it then end the time of none that pass.
        partition.add(inputs.symbolFor(condition));
      } else if (!Collections.disjoint(condition.symbols(), ofRight)) {
        throw place.unsupported(
            "An ASOF join compares its sides only by equalities and one inequality, not by "
                + condition
                + ". To test the nearest row by it, move it to WHERE.");
      }
    }
    if (inequalities.size() != 1) {
      throw place.badQuery(
          "An ASOF join needs one inequality of its sides, as in ON orders.day >= rates.day, not "
              + inequalities.size());
    }
    JoinCondition nearest = inequalities.get(0);
    Symbol time = inputs.symbolFor(nearest.right());
    Symbol end = new Symbol("next " + time, time.type());
    WindowCall next =
        new WindowCall.Neighbour(
            end,
            time,
            inputs.symbolFor(Constant.of(1)),
            inputs.symbolFor(new Constant(null, time.type())),
            false);
    conditions.add(
        Logical.any(
            List.of(
                Functions.call(nearest.operator().negated().sign(), nearest.left(), end),
                Conditions.isNull(end))));
    return new Periods(
        new Plan.Window(
            inputs.over(right),
            partition,
            List.of(new Ordering(time, nearest.operator().holds(-1), false)),
            List.of(next),
            null),
        conditions);
  }
}
