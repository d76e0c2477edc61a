package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Logical;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Cuts a very long expression into pieces that are compiled anew for each batch, and dropped after
 * it. Only a few pieces then hold vectors at once, so the whole takes little memory and can be
 * computed for many rows at a time.
 */
final class Pieces {
  private static final int MOST_NODES = 256;
  private static final int FEWEST_NODES = 16;

  /** The operands, or the branches of a CASE, that are gathered in one piece. */
  private static final int GROUP = 32;

  private final UnaryOperator<Expression> newStandIn;

  /** For each stand-in, the most nodes that are compiled at once while it is computed. */
  private final Map<Expression, Integer> peaks = new HashMap<>();

  private int peak;

  /** Takes what makes a short expression that compiles and computes a piece. */
  Pieces(UnaryOperator<Expression> newStandIn) {
    this.newStandIn = newStandIn;
  }

  /** Returns the most nodes that any piece has compiled at once, with the pieces inside it. */
  int peak() {
    return peak;
  }

  /** Returns a short expression with the values of a tree. */
  Expression cut(Expression tree) {
    return piece(shorten(tree, false), false);
  }

  /**
   * Returns a tree of about one piece's size.
   *
   * @param isTest whether only its being true matters. An AND then guards its later operands.
   */
  private Expression shorten(Expression tree, boolean isTest) {
    if (tree.size() <= MOST_NODES) {
      return tree;
    }
    boolean guards = isTest && tree instanceof Logical logical && logical.isAnd();
    List<Expression> children = new ArrayList<>(tree.children());
    for (int i = 0; i < children.size(); i++) {
      boolean tests = guards || (tree instanceof Case && i % 2 == 0 && i + 1 < children.size());
      children.set(i, piece(shorten(children.get(i), tests), tests));
    }
    while (children.size() > 2 * GROUP && (tree instanceof Case || isAssociative(tree))) {
      children =
          tree instanceof Case ? groupBranches(children) : groupOperands(tree, children, guards);
    }
    return tree.withChildren(children);
  }

  private static boolean isAssociative(Expression tree) {
    return tree instanceof Logical
        || (tree instanceof Call call
            && (call.name().equals("greatest") || call.name().equals("least")));
  }

  private List<Expression> groupOperands(
      Expression tree, List<Expression> operands, boolean guards) {
    List<Expression> groups = new ArrayList<>();
    for (int from = 0; from < operands.size(); from += GROUP) {
      List<Expression> group = operands.subList(from, Math.min(operands.size(), from + GROUP));
      groups.add(piece(tree.withChildren(group), guards));
    }
    return groups;
  }

  /** A group's condition is that one of its branches is taken, and its result is that branch's. */
  private List<Expression> groupBranches(List<Expression> children) {
    int last = children.size() - 1;
    List<Expression> groups = new ArrayList<>();
    for (int from = 0; from < last; from += 2 * GROUP) {
      List<Expression> branches =
          new ArrayList<>(children.subList(from, Math.min(last, from + 2 * GROUP)));
      List<Expression> isTaken = new ArrayList<>(branches);
      for (int result = 1; result < isTaken.size(); result += 2) {
        isTaken.set(result, Constant.TRUE);
      }
      isTaken.add(Constant.FALSE);
      branches.remove(branches.size() - 2);
      groups.add(piece(new Case(isTaken), false));
      groups.add(piece(new Case(branches), false));
    }
    groups.add(children.get(last));
    return groups;
  }

  private Expression piece(Expression tree, boolean isTest) {
    if (tree.size() <= FEWEST_NODES) {
      return tree;
    }
    Expression standIn =
        newStandIn.apply(isTest ? new Case(List.of(tree, Constant.TRUE, Constant.FALSE)) : tree);
    int nodes = tree.size() + peakWithin(tree);
    peaks.put(standIn, nodes);
    peak = Math.max(peak, nodes);
    return standIn;
  }

  private int peakWithin(Expression tree) {
    int most = tree instanceof Call ? peaks.getOrDefault(tree, 0) : 0;
    for (Expression child : tree.children()) {
      most = Math.max(most, peakWithin(child));
    }
    return most;
  }
}
