package dev.daybook.query.internal.optimize;

import dev.daybook.Cancellation;
import dev.daybook.query.internal.bind.plan.JoinKind;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Functions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The tables and conditions of adjacent joins, and the joins that can be done next. */
final class JoinGraph {
  /** Some of the tables, joined. */
  static final class Tree {
    private final Plan plan;
    private final Set<Symbol> symbols;

    /** The conditions that read it and some other tree too. */
    private final Map<Expression, Set<Symbol>> open = new LinkedHashMap<>();

    /** What would join it to each later tree, which holds until one of the two is joined. */
    private final Map<Tree, List<Expression>> ties = new HashMap<>();

    private Tree(Plan plan) {
      this.plan = plan;
      symbols = new HashSet<>(plan.outputs());
    }

    Plan plan() {
      return plan;
    }
  }

  /** An inner join of two trees, or an attachment to one. */
  record Step(Tree left, @Nullable Tree right, @Nullable Attachment attachment, Plan.Join join) {}

  /**
   * A join that treats each left row by itself, such as a left or a semi join. It can be done as
   * soon as a tree has what it needs, before or after the inner joins of that tree.
   */
  static final class Attachment {
    private final Plan.Join join;
    private final Plan right;
    private final Set<Symbol> needs;

    private Attachment(Plan.Join join, Plan right) {
      this.join = join;
      this.right = right;

      needs =
          Expression.symbols(
              join.conditions(),
              join.kind() == JoinKind.SINGLE ? join.left().outputs() : List.of());
      right.outputs().forEach(needs::remove);
    }
  }

  /** Weighing every step of a larger graph, at each turn, would take longer than its query. */
  private static final int MOST_ATTACHMENTS_WEIGHED = 8;

  private static final int MOST_TREES_WEIGHED = 64;

  private final UnaryOperator<Plan> orderWithin;
  private final Cancellation cancellation;
  private final List<Plan> leaves = new ArrayList<>();
  private final List<Attachment> attachments = new ArrayList<>();

  /** The conditions that are yet to be tested, each with the columns that it reads. */
  private final Map<Expression, Set<Symbol>> conditions = new LinkedHashMap<>();

  /** Sets of columns that must all be equal, so that any two of them can join their tables. */
  private final List<Set<Symbol>> equalColumns = new ArrayList<>();

  JoinGraph(Plan joins, UnaryOperator<Plan> orderWithin, Cancellation cancellation) {
    this.cancellation = cancellation;
    this.orderWithin = orderWithin;
    collect(joins);
  }

  static boolean isReorderable(Plan plan) {
    if (plan instanceof Plan.Filter filter) {
      return isReorderable(filter.input());
    }
    return plan instanceof Plan.Project project
        ? project.values().equals(project.outputs()) && isReorderable(project.input())
        : plan instanceof Plan.Join join && join.kind() != JoinKind.FULL;
  }

  List<Tree> leaves() {
    List<Tree> trees = new ArrayList<>();
    leaves.forEach(leaf -> trees.add(filtered(leaf, Set.of())));
    return trees;
  }

  boolean hasAttachments() {
    return !attachments.isEmpty();
  }

  /** Returns the possible steps. Pairing all rows is one only if there is no other. */
  List<Step> steps(List<Tree> trees) {
    List<Step> steps = new ArrayList<>();
    List<Step> products = new ArrayList<>();
    int attached = 0;
    for (int i = 0;
        i < trees.size() && (trees.size() <= MOST_TREES_WEIGHED || steps.isEmpty());
        i++) {
      Tree tree = trees.get(i);
      for (Attachment attachment : attachments) {
        Plan.Join join = attachment.join;
        // A SINGLE join can fail, so it waits for the joins that came before it to drop their rows.
        if ((join.kind() != JoinKind.SINGLE || attachment == attachments.get(0))
            && tree.symbols.containsAll(attachment.needs)
            && attached++ < MOST_ATTACHMENTS_WEIGHED) {
          steps.add(
              new Step(
                  tree,
                  null,
                  attachment,
                  Plan.Join.of(
                      join.kind(), tree.plan, attachment.right, join.conditions(), join.mark())));
        }
      }
      for (Tree other : trees.subList(i + 1, trees.size())) {
        List<Expression> between = tree.ties.computeIfAbsent(other, key -> between(tree, other));
        if (!between.isEmpty() || steps.isEmpty()) {
          (between.isEmpty() ? products : steps)
              .add(
                  new Step(
                      tree,
                      other,
                      null,
                      Plan.Join.of(JoinKind.INNER, tree.plan, other.plan, between)));
        }
      }
    }
    return steps.isEmpty() ? products : steps;
  }

  /** Does a step, and tests the conditions that its columns now allow. */
  Tree take(Step step) {
    attachments.remove(step.attachment);
    if (step.attachment == null) {
      step.join.conditions().forEach(conditions::remove);
    }
    return filtered(
        step.join,
        step.attachment == null ? new HashSet<>(step.join.outputs()) : step.left.symbols);
  }

  private void collect(Plan plan) {
    if (!isReorderable(plan)) {
      leaves.add(orderWithin.apply(plan));
    } else if (plan instanceof Plan.Join join && join.kind() != JoinKind.INNER) {
      collect(join.left());
      attachments.add(new Attachment(join, orderWithin.apply(join.right())));
    } else {
      plan.inputs().forEach(this::collect);
      (plan instanceof Plan.Join join
              ? join.conditions()
              : plan instanceof Plan.Filter filter ? filter.conditions() : List.<Expression>of())
          .forEach(this::require);
    }
  }

  private void require(Expression condition) {
    if (condition instanceof Call call
        && call.name().equals(Call.EQUAL)
        && call.arguments().get(0) instanceof Symbol left
        && call.arguments().get(1) instanceof Symbol right
        && !left.equals(right)) {
      Set<Symbol> merged = new LinkedHashSet<>();
      equalColumns.stream()
          .filter(columns -> columns.contains(left) || columns.contains(right))
          .forEach(merged::addAll);
      Collections.addAll(merged, left, right);
      equalColumns.removeIf(merged::containsAll);
      equalColumns.add(merged);
    } else {
      conditions.put(condition, condition.symbols());
    }
  }

  private List<Expression> between(Tree left, Tree right) {
    cancellation.check();
    List<Expression> between = new ArrayList<>();
    for (Set<Symbol> columns : equalColumns) {
      Symbol ofLeft = first(columns, left.symbols);
      Symbol ofRight = ofLeft == null ? null : first(columns, right.symbols);
      if (ofLeft != null && ofRight != null) {
        between.add(Functions.call(Call.EQUAL, ofLeft, ofRight));
      }
    }
    (left.open.size() <= right.open.size() ? left : right)
        .open.forEach(
            (condition, read) -> {
              if (areAmong(read, left.symbols, right.symbols)) {
                between.add(condition);
              }
            });
    return between;
  }

  /**
   * Returns a tree that meets each condition on its columns, of which some are known to be equal
   * already.
   */
  private Tree filtered(Plan plan, Set<Symbol> equated) {
    Set<Symbol> symbols = new HashSet<>(plan.outputs());
    List<Expression> ready =
        new ArrayList<>(plan instanceof Plan.Filter filter ? filter.conditions() : List.of());
    for (Set<Symbol> columns : equalColumns) {
      Symbol first = first(columns, first(columns, equated) == null ? symbols : equated);
      for (Symbol column : columns) {
        if (first != null
            && !column.equals(first)
            && symbols.contains(column)
            && !equated.contains(column)) {
          ready.add(Functions.call(Call.EQUAL, first, column));
        }
      }
    }
    conditions
        .entrySet()
        .removeIf(
            condition ->
                symbols.containsAll(condition.getValue()) && ready.add(condition.getKey()));
    Tree tree =
        new Tree(Plan.Filter.of(plan instanceof Plan.Filter filter ? filter.input() : plan, ready));
    conditions.forEach(
        (condition, read) -> {
          if (first(read, symbols) != null) {
            tree.open.put(condition, read);
          }
        });
    return tree;
  }

  private static boolean areAmong(Set<Symbol> read, Set<Symbol> left, Set<Symbol> right) {
    for (Symbol symbol : read) {
      if (!left.contains(symbol) && !right.contains(symbol)) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Symbol first(Set<Symbol> columns, Set<Symbol> among) {
    for (Symbol column : columns) {
      if (among.contains(column)) {
        return column;
      }
    }
    return null;
  }
}
