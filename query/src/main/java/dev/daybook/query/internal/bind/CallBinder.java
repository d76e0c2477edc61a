package dev.daybook.query.internal.bind;

import dev.daybook.query.internal.bind.grouping.Aggregates;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.expression.function.TimeSpan;
import dev.daybook.query.internal.sql.syntax.Over;
import dev.daybook.query.internal.sql.syntax.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Binds a call of an operator, a function, an aggregate or a window function in one clause. */
record CallBinder(TermBinder terms, Clause clause) {
  /** The functions whose arguments are no plain values. */
  static final List<String> SPECIAL_FUNCTIONS =
      List.of("grouping", "grouping_id", "date_add", TimeSpan.BUCKET);

  Expression bind(Term.Call call) {
    String name = call.name();
    Over over = call.modifiers().over();
    if (name.equals("count")
        && !call.arguments().isEmpty()
        && call.arguments().get(0) instanceof Term.Star star
        && !star.equals(new Term.Star(star.place(), null))) {
      throw star.place().badQuery("count takes a plain *");
    }
    if (Aggregates.NAMES.contains(name) && over == null) {
      return aggregate(call);
    }
    if (Aggregates.NAMES.contains(name) || Windows.NAMES.contains(name)) {
      if (over == null) {
        throw call.place()
            .badQuery(name + " needs a window, as in " + name + "(...) OVER (ORDER BY ...)");
      }
      clause.checkWindow(call);
      return terms.windows().bind(call, over);
    }
    if (!SPECIAL_FUNCTIONS.contains(name) && !Functions.exists(name)) {
      if (name.equals("columns") && call.modifiers().equals(Term.Modifiers.NONE)) {
        return terms.stars().columns(call, clause);
      }
      throw UnknownFunction.error(call);
    }
    if (!call.modifiers().equals(Term.Modifiers.NONE)) {
      throw call.place()
          .badQuery(
              name
                  + " is no aggregate, so it takes no DISTINCT, ORDER BY, FILTER, WITHIN GROUP or OVER");
    }
    if (name.startsWith("grouping")) {
      clause.checkAggregate(call);
      return terms.grouping().marker(terms.all(call.arguments(), Clause.GROUP_BY), call.place());
    }
    return scalar(call);
  }

  private Expression aggregate(Term.Call call) {
    clause.checkAggregate(call);
    Function<Term, Expression> ofRows = term -> terms.bind(term, Clause.AGGREGATE, column -> false);
    Term filter = call.modifiers().filter();
    Expression passes =
        filter == null ? null : TermBinder.asCondition(ofRows.apply(filter), filter);
    return Aggregates.bind(
        call,
        ofRows,
        terms.zone(),
        (aggregation, values) -> {
          Set<Symbol> read = Expression.symbols(values, List.of());
          // By the standard it would be an aggregate of that query, which few who write it mean.
          if (!read.isEmpty() && read.stream().allMatch(Symbol::isOuterReference)) {
            throw call.place()
                .unsupported(
                    call.name()
                        + " reads only columns of the query around its subquery. Compute it in that query.");
          }
          return terms.grouping().aggregate(aggregation, values, passes);
        });
  }

  private Expression scalar(Term.Call call) {
    Term ofParts =
        !call.arguments().isEmpty() && call.arguments().get(0) instanceof Term.Tuple
            ? Tuples.expand(call)
            : null;
    if (ofParts != null) {
      return terms.repeating(call.arguments(), () -> operand(ofParts));
    }
    String name = call.name();
    if (name.equals("date_add")) {
      Functions.checkCount(name, call.arguments().size(), 2, 2);
      name = "+";
    }
    if (name.equals(TimeSpan.BUCKET)) {
      return new Intervals(this::operand, terms.zone()).bucket(call);
    }
    List<Term> arguments = name.equals(Call.OVERLAPS) ? ends(call) : call.arguments();
    if ((name.equals("+") || name.equals("-")) && arguments.size() == 2) {
      int interval = name.equals("+") && Intervals.isInterval(arguments.get(0)) ? 0 : 1;
      if (Intervals.isInterval(arguments.get(interval))) {
        return new Intervals(this::operand, terms.zone())
            .shift(operand(arguments.get(1 - interval)), arguments.get(interval), name.equals("-"));
      }
    }
    List<Expression> operands =
        ComparedInstants.operands(name, arguments, this::operand, terms.context());
    Expression bound = Functions.call(name, operands, terms.context());
    DayEndWarning.check(name, operands, terms.context());
    // The result takes the place of the operands that were computed only for it.
    long growth = textLength(bound);
    for (int i = 0; i < operands.size(); i++) {
      growth -= arguments.get(i) instanceof Term.Call ? textLength(operands.get(i)) : 0;
    }
    terms.context().countText(growth);
    return bound;
  }

  private static long textLength(Expression value) {
    return value instanceof Constant constant && constant.value() instanceof String text
        ? text.length()
        : 0;
  }

  /** Returns the four ends of an OVERLAPS. An INTERVAL as an end counts from its start. */
  private static List<Term> ends(Term.Call overlaps) {
    List<Term> ends = new ArrayList<>();
    for (Term side : overlaps.arguments()) {
      if (!(side instanceof Term.Tuple pair) || pair.terms().size() != 2) {
        throw side.place().badQuery("Write (start, end) OVERLAPS (start, end)");
      }
      Term end = pair.terms().get(1);
      Collections.addAll(
          ends,
          pair.terms().get(0),
          Intervals.isInterval(end) ? new Term.Call(end.place(), "+", pair.terms()) : end);
    }
    return ends;
  }

  private Expression operand(Term term) {
    return terms.bind(term, clause);
  }
}
