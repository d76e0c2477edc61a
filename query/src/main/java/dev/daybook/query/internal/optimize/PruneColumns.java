package dev.daybook.query.internal.optimize;

import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Pick;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.expression.window.WindowCall;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drops the columns, values and aggregates that nothing reads. */
final class PruneColumns implements Rule {
  @Override
  public Plan apply(Plan plan) {
    return exactly(plan, new HashSet<>(plan.outputs()));
  }

  /** Returns a plan with no more than the needed outputs. */
  private Plan exactly(Plan plan, Set<Symbol> needed) {
    Plan pruned = prune(plan, needed);
    return Plan.Project.only(pruned, among(pruned.outputs(), needed));
  }

  /** Returns a plan with at least the needed outputs. */
  private Plan prune(Plan plan, Set<Symbol> needed) {
    if (plan instanceof Plan.Scan scan) {
      return new Plan.Scan(scan.table(), scan.columns(), among(scan.outputs(), needed));
    } else if (plan instanceof Plan.Project project) {
      return project(project, needed);
    } else if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate(aggregate, needed);
    } else if (plan instanceof Plan.Window window) {
      return window(window, needed);
    } else if (plan instanceof Plan.Filter filter) {
      return filter.withInput(
          prune(filter.input(), Expression.symbols(filter.conditions(), needed)));
    } else if (plan instanceof Plan.Join join) {
      Set<Symbol> read = Expression.symbols(join.conditions(), needed);
      return new Plan.Join(
          join.kind(),
          exactly(join.left(), read),
          exactly(join.right(), read),
          join.conditions(),
          join.mark(),
          among(join.outputs(), needed));
    } else if (plan instanceof Plan.SpoolScan scan) {
      return new Plan.SpoolScan(scan.id(), among(scan.outputs(), needed));
    } else if (plan instanceof Plan.Spool spool) {
      Plan body = prune(spool.body(), needed);
      Set<Symbol> read = new HashSet<>();
      return addSpooledColumns(body, spool.id(), read)
          ? new Plan.Spool(spool.id(), exactly(spool.stored(), read), body)
          : body;
    }
    Set<Symbol> read = new HashSet<>(needed);
    if (plan instanceof Plan.Sort sort) {
      read.addAll(Ordering.symbols(sort.order()));
    } else if (plan instanceof Plan.Repeat repeat) {
      List<Pick> picks =
          repeat.picks().stream().filter(pick -> needed.contains(pick.output())).toList();
      picks.forEach(pick -> read.addAll(Expression.symbols(pick.choices(), List.of())));
      read.add(repeat.count());
      return new Plan.Repeat(exactly(repeat.input(), read), repeat.count(), repeat.index(), picks);
    }
    return plan.mapInputs(input -> exactly(input, read));
  }

  private Plan project(Plan.Project project, Set<Symbol> needed) {
    List<Symbol> outputs = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < project.outputs().size(); i++) {
      if (needed.contains(project.outputs().get(i))) {
        outputs.add(project.outputs().get(i));
        values.add(project.values().get(i));
      }
    }
    return new Plan.Project(
        prune(project.input(), Expression.symbols(values, List.of())), outputs, values);
  }

  private Plan aggregate(Plan.Aggregate aggregate, Set<Symbol> needed) {
    Set<Symbol> read = new HashSet<>(aggregate.keys());
    List<AggregateCall> calls = new ArrayList<>();
    for (AggregateCall call : aggregate.calls()) {
      if (needed.contains(call.output()) || aggregate.fill() != null) {
        calls.add(call);
        call.addInputsTo(read);
      }
    }
    return new Plan.Aggregate(
        exactly(aggregate.input(), read), aggregate.keys(), calls, aggregate.fill());
  }

  private Plan window(Plan.Window window, Set<Symbol> needed) {
    List<WindowCall> calls =
        window.calls().stream().filter(call -> needed.contains(call.output())).toList();
    if (calls.isEmpty()) {
      return prune(window.input(), needed);
    }
    Set<Symbol> read = Expression.symbols(window.partition(), needed);
    read.addAll(Ordering.symbols(window.order()));
    calls.forEach(call -> call.addInputsTo(read));
    return new Plan.Window(
        exactly(window.input(), read), window.partition(), window.order(), calls, window.wanted());
  }

  /** Returns whether the plan reads the spool at all. */
  private static boolean addSpooledColumns(Plan plan, Object id, Set<Symbol> read) {
    if (plan instanceof Plan.SpoolScan scan && scan.id() == id) {
      read.addAll(scan.outputs());
      return true;
    }
    boolean reads = false;
    for (Plan input : plan.inputs()) {
      reads |= addSpooledColumns(input, id, read);
    }
    return reads;
  }

  private static List<Symbol> among(List<Symbol> symbols, Set<Symbol> wanted) {
    List<Symbol> kept = new ArrayList<>(symbols);
    kept.retainAll(wanted);
    return kept;
  }
}
