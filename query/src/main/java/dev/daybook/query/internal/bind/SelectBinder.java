package dev.daybook.query.internal.bind;

import dev.daybook.DataType;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.grouping.Grouping;
import dev.daybook.query.internal.bind.grouping.GroupingSets;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.plan.PreProjection;
import dev.daybook.query.internal.bind.scope.BoundQuery;
import dev.daybook.query.internal.bind.scope.Relation;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.expression.function.Quotients;
import dev.daybook.query.internal.expression.order.Ordering;
import dev.daybook.query.internal.expression.window.WindowCall;
import dev.daybook.query.internal.sql.syntax.Limit;
import dev.daybook.query.internal.sql.syntax.OrderItem;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Binds one SELECT with its ORDER BY, and stacks its steps in the order that SQL gives them. */
final class SelectBinder {
  private final Relation from;
  private final Select select;
  private final TermBinder terms;
  private final Grouping grouping;
  private final List<String> names = new ArrayList<>();
  private final List<String> foldedNames = new ArrayList<>();
  private final List<Expression> values = new ArrayList<>();
  private final List<SourcePosition> places = new ArrayList<>();

  SelectBinder(Binder binder, Relation from, Select select) {
    this.from = from;
    this.select = select;
    this.terms = new TermBinder(binder, from.scope());
    this.grouping = terms.grouping();
  }

  BoundQuery bind(List<OrderItem> writtenOrder) {

    select.items().forEach(this::addItem);
    Plan plan =
        filtered(
            from.plan(),
            select.where() == null ? null : terms.condition(select.where(), Clause.WHERE));
    addKeys();
    Expression having =
        select.having() == null ? null : afterGrouping(select.having(), Clause.HAVING);
    Expression qualify =
        select.qualify() == null ? null : afterGrouping(select.qualify(), Clause.RESULT);
    List<OrderItem> order = expanded(writtenOrder);
    List<Expression> sortValues = new ArrayList<>();
    for (OrderItem item : order) {
      sortValues.add(resultValue(item.term(), "ORDER BY"));
      if (item.fill()) {
        grouping.fill(
            item,
            sortValues.get(sortValues.size() - 1),
            term -> terms.bind(term, Clause.ROW),
            terms.context());
      }
    }

    List<Expression> distinctKeys = new ArrayList<>();
    for (Term key : select.distinctOn()) {
      distinctKeys.add(resultValue(key, "DISTINCT ON"));
    }

    plan = filtered(grouping.over(plan), condition(having, select.having()));
    plan = filtered(terms.windows().over(plan, grouping), condition(qualify, select.qualify()));
    for (int i = 0; i < values.size(); i++) {
      values.set(i, grouping.rewriteItem(values.get(i), places.get(i)));
    }
    for (int i = 0; i < order.size(); i++) {
      sortValues.set(i, grouping.rewriteItem(sortValues.get(i), order.get(i).term().place()));
    }
    if (select.distinct()) {
      plan = distinct(plan, order, sortValues);
    } else if (!distinctKeys.isEmpty()) {
      plan = firstOfEach(plan, distinctKeys, order, sortValues);
    }
    return new BoundQuery(order.isEmpty() ? plan : sorted(plan, order, sortValues), names, values);
  }

  private void addItem(Select.Item item) {
    for (Stars.Value value : terms.stars().bind(item, Clause.RESULT)) {
      String name = value.name() != null ? value.name() : item.alias();
      names.add(name != null ? name : defaultName(item, value.expression()));
      values.add(value.expression());
      places.add(item.term().place());
      Limit.COLUMNS.check(values.size(), item.term().place());
      if (value.name() == null && name != null) {
        terms.addAlias(name, item.term());
      }
    }
  }

  private String defaultName(Select.Item item, Expression value) {
    return item.term() instanceof Term.Name name
        ? from.scope().nameOf(value, name.name())
        : item.text();
  }

  private void addKeys() {
    List<Term> written = select.groupBy();
    if (written.size() == 1 && written.get(0) instanceof Term.Star) {
      List<Expression> keys = new ArrayList<>(values);
      keys.removeIf(value -> value instanceof Constant || !isOfOneRow(value));
      if (!keys.isEmpty()) {
        grouping.groupBy(List.of(keys));
      }
    } else if (!written.isEmpty() || select.having() != null) {
      grouping.groupBy(GroupingSets.expand(written, this::key));
    }
  }

  private Expression key(Term term) {
    Expression item = itemAtPosition(term, "GROUP BY");
    if (item != null && !isOfOneRow(item)) {
      throw term.place().badQuery("GROUP BY cannot name an aggregate or a window function");
    }
    return item != null ? item : terms.bind(term, Clause.GROUP_BY);
  }

  private boolean isOfOneRow(Expression value) {
    Set<Symbol> read = value.symbols();
    read.removeIf(Symbol::isOuterReference);
    return from.plan().outputs().containsAll(read);
  }

  private @Nullable Expression itemAtPosition(Term term, String clause) {
    if (!(term instanceof Term.Literal literal && literal.value() instanceof Long position)) {
      return null;
    }
    if (position < 1 || position > values.size()) {
      throw term.place()
          .badQuery(
              clause
                  + " "
                  + position
                  + " names no column; there "
                  + (values.size() == 1 ? "is 1" : "are " + values.size()));
    }
    return values.get(position.intValue() - 1);
  }

  /**
   * Where a name is both a column and an alias, the column wins if grouping has left it readable.
   */
  private Expression afterGrouping(Term term, Clause clause) {
    Expression value = terms.bind(term, clause, column -> !grouping.mayRead(column));
    return grouping.ungroupedColumn(value) == null
        ? value
        : terms.bind(term, clause, column -> grouping.ungroupedColumn(column) != null);
  }

  private @Nullable Expression condition(@Nullable Expression value, @Nullable Term term) {
    return value == null || term == null
        ? null
        : grouping.rewrite(TermBinder.asCondition(value, term), term.place());
  }

  private List<OrderItem> expanded(List<OrderItem> order) {
    if (order.isEmpty() || !(order.get(0).term() instanceof Term.Star star)) {
      return order;
    }
    return LongStream.rangeClosed(1, values.size())
        .mapToObj(
            position ->
                new OrderItem(
                    new Term.Literal(star.place(), position),
                    order.get(0).descending(),
                    order.get(0).nullsFirst(),
                    false))
        .toList();
  }

  /** Binds a position, the name of a column of the result, or else any term. */
  private Expression resultValue(Term term, String clause) {
    Expression item = itemAtPosition(term, clause);
    if (item == null && term instanceof Term.Name name && name.table() == null) {
      String wanted = Names.fold(name.name());
      while (foldedNames.size() < names.size()) {
        foldedNames.add(Names.fold(names.get(foldedNames.size())));
      }
      for (int i = 0; i < names.size(); i++) {
        if (foldedNames.get(i).equals(wanted)) {
          if (item != null && !item.equals(values.get(i))) {
            throw term.place()
                .badQuery(
                    "More than one column of the result is named \""
                        + name.name()
                        + "\". Give its position.");
          }
          item = values.get(i);
        }
      }
    }
    if (term instanceof Term.Literal literal && literal.value() instanceof String) {
      throw term.place()
          .badQuery(clause + " a text constant does nothing. A name takes double quotes.");
    }
    return item != null ? item : afterGrouping(term, Clause.RESULT);
  }

  private Plan distinct(Plan input, List<OrderItem> order, List<Expression> sortValues) {
    PreProjection computed = new PreProjection();
    Map<Expression, Symbol> selected = new LinkedHashMap<>();
    values.replaceAll(value -> selected.computeIfAbsent(value, computed::symbolFor));
    Set<Symbol> keys = new LinkedHashSet<>(selected.values());
    sortValues.replaceAll(value -> Quotients.byKeys(value, selected));
    for (int i = 0; i < order.size(); i++) {
      if (!keys.containsAll(sortValues.get(i).symbols())) {
        throw order
            .get(i)
            .term()
            .place()
            .badQuery("With DISTINCT, ORDER BY can use only what is selected");
      }
    }
    return new Plan.Aggregate(computed.over(input), List.copyOf(keys), List.of(), null);
  }

  /** Keeps the first row in the query's order for each value of the keys of DISTINCT ON. */
  private Plan firstOfEach(
      Plan input, List<Expression> keys, List<OrderItem> order, List<Expression> sortValues) {
    PreProjection computed = new PreProjection();
    Set<Symbol> partition = new LinkedHashSet<>();
    for (int i = 0; i < keys.size(); i++) {
      partition.add(
          computed.symbolFor(grouping.rewrite(keys.get(i), select.distinctOn().get(i).place())));
    }
    List<Ordering> within = orderings(order, sortValues, computed);
    within.removeIf(key -> partition.contains(key.symbol()));
    Symbol number = new Symbol("row_number()", DataType.INT);
    return filtered(
        new Plan.Window(
            computed.over(input),
            List.copyOf(partition),
            within,
            List.of(new WindowCall.Ranking(number, WindowCall.Rank.ROW_NUMBER, 1)),
            null),
        Functions.call(Call.EQUAL, number, Constant.of(1)));
  }

  /**
   * Only the keys, and subqueries, whose joins keep no order, are computed before the sort. The
   * other values wait until LIMIT has had its say, and a quotient is computed again, so that it
   * keeps its operands.
   */
  private Plan sorted(Plan input, List<OrderItem> order, List<Expression> sortValues) {
    PreProjection computed = new PreProjection();
    List<Ordering> keys = orderings(order, sortValues, computed);
    values.replaceAll(
        value ->
            value.holdsSubquery()
                ? computed.symbolFor(value)
                : Quotients.fractionOf(value) != null ? value : computed.reusedIn(value));
    return new Plan.Sort(computed.over(input), keys, Long.MAX_VALUE);
  }

  private static List<Ordering> orderings(
      List<OrderItem> order, List<Expression> sortValues, PreProjection computed) {
    List<Ordering> keys = new ArrayList<>();
    for (OrderItem item : order) {
      keys.add(
          new Ordering(
              computed.symbolFor(sortValues.get(keys.size())),
              item.descending(),
              item.nullsFirst()));
    }
    return keys;
  }

  private static Plan filtered(Plan input, @Nullable Expression condition) {
    return condition == null ? input : new Plan.Filter(input, List.of(condition));
  }
}
