package dev.daybook.query.internal.physical;

import dev.daybook.query.internal.bind.plan.Estimates;
import dev.daybook.query.internal.bind.plan.JoinCondition;
import dev.daybook.query.internal.bind.plan.JoinKind;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.FunctionTraits;
import dev.daybook.query.internal.expression.kernel.Comparison;
import dev.daybook.query.internal.physical.plan.JoinLookup;
import dev.daybook.query.internal.physical.plan.JoinResult;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.physical.plan.RuntimeFilter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/** Chooses the side that a join builds on, and the filters that it passes to the other. */
final class JoinPlanner {
  /** Further keys would drop few rows, and each filter costs its scan time and memory. */
  private static final int MOST_KEY_FILTERS = 8;

  private final Plan.Join join;
  private final boolean buildsLeft;
  private final Plan probe;
  private final Plan build;

  JoinPlanner(Plan.Join join, Estimates estimates) {
    this.join = join;
    double left = estimates.rows(join.left());
    double right = estimates.rows(join.right());
    buildsLeft = left < right && (join.kind().givesPairs() || visitsFewPairs(join, estimates));
    probe = buildsLeft ? join.right() : join.left();
    build = buildsLeft ? join.left() : join.right();
  }

  Operator plan(
      List<RuntimeFilter.Use> fromAbove,
      BiFunction<Plan, List<RuntimeFilter.Use>, Operator> planSide) {
    JoinLookups choice = new JoinLookups(probe, build);
    List<JoinLookup> lookups = choice.find(join.conditions());
    JoinResult result = result();
    List<RuntimeFilter.Use> ofProbe =
        lookups.size() == 1 && !result.probe().includes(false)
            ? ownFilters(lookups.get(0))
            : new ArrayList<>();
    List<RuntimeFilter> published = ofProbe.stream().map(RuntimeFilter.Use::filter).toList();
    ofProbe.addAll(passedTo(probe, fromAbove));
    return new Operator.HashJoin(
        planSide.apply(choice.probeWithKeys(), ofProbe),
        planSide.apply(choice.buildWithKeys(), passedTo(build, fromAbove)),
        result,
        lookups,
        published,
        join.outputs());
  }

  /**
   * A left row that probes can stop at its first match. Built on, it is visited for every match,
   * unless keys alone decide.
   */
  private static boolean visitsFewPairs(Plan.Join join, Estimates estimates) {
    Set<Symbol> ofLeft = new HashSet<>(join.left().outputs());
    Set<Symbol> ofRight = new HashSet<>(join.right().outputs());
    List<Expression> keys =
        join.conditions().stream()
            .filter(
                condition -> {
                  JoinCondition compared = JoinCondition.of(condition, ofLeft, ofRight);
                  return compared != null && compared.isEquality();
                })
            .toList();
    return keys.size() == join.conditions().size()
        || estimates.rows(Plan.Join.of(JoinKind.INNER, join.left(), join.right(), keys))
            <= 4 * estimates.rows(join.right());
  }

  private JoinResult result() {
    JoinKind kind = join.kind();
    JoinResult.Kept left =
        switch (kind) {
          case INNER -> JoinResult.Kept.NONE;
          case LEFT, SINGLE, FULL, ANTI -> JoinResult.Kept.UNMATCHED;
          case SEMI -> JoinResult.Kept.MATCHED;
          case MARK -> JoinResult.Kept.MARKED;
        };
    JoinResult.Kept right =
        kind == JoinKind.FULL ? JoinResult.Kept.UNMATCHED : JoinResult.Kept.NONE;
    return new JoinResult(
        kind.givesPairs(),
        buildsLeft ? right : left,
        buildsLeft ? left : right,
        kind == JoinKind.SINGLE);
  }

  private static List<RuntimeFilter.Use> ownFilters(JoinLookup lookup) {
    List<RuntimeFilter.Use> uses = new ArrayList<>();
    for (JoinLookup.Key key : lookup.keys()) {
      if (!key.nullsMatch() && uses.size() < MOST_KEY_FILTERS) {
        uses.add(
            new RuntimeFilter.Use(
                new RuntimeFilter(key.build(), Comparison.Operator.EQUAL), key.probe()));
      }
    }
    for (JoinLookup.Bound bound : lookup.bounds()) {
      if (!bound.isProbeOpen() && !bound.isBuildOpen()) {
        uses.add(
            new RuntimeFilter.Use(
                new RuntimeFilter(bound.build(), bound.operator()), bound.probe()));
      }
    }
    return uses;
  }

  /**
   * Returns the filters from above that hold for a side's own columns, or for those equal to them.
   */
  private List<RuntimeFilter.Use> passedTo(Plan side, List<RuntimeFilter.Use> fromAbove) {
    List<RuntimeFilter.Use> passed = new ArrayList<>();
    if (fromAbove.isEmpty() || join.kind() == JoinKind.FULL) {
      return passed;
    }
    boolean isInner = join.kind() == JoinKind.INNER;
    boolean isLeft = side == join.left();
    Set<Symbol> own = new HashSet<>(side.outputs());
    Set<Symbol> others = new HashSet<>((isLeft ? join.right() : join.left()).outputs());
    for (RuntimeFilter.Use use : fromAbove) {
      if ((isLeft || isInner) && use.operand().readsOnly(own)) {
        passed.add(use);
      }
      for (Expression condition : !isLeft || isInner ? join.conditions() : List.<Expression>of()) {
        JoinCondition compared = JoinCondition.of(condition, others, own);
        if (compared != null
            && compared.isEquality()
            && compared.left().equals(use.operand())
            && FunctionTraits.cannotFail(compared.right())) {
          passed.add(new RuntimeFilter.Use(use.filter(), compared.right()));
        }
      }
    }
    return passed;
  }
}
