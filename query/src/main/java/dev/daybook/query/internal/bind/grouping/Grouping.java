package dev.daybook.query.internal.bind.grouping;

import dev.daybook.DataType;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.plan.PreProjection;
import dev.daybook.query.internal.bind.scope.Context;
import dev.daybook.query.internal.bind.scope.Scope;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.expression.aggregate.Fill;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.expression.function.Quotients;
import dev.daybook.query.internal.sql.syntax.OrderItem;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The keys and aggregates of one SELECT. Terms are first bound against the rows, with a symbol in
 * place of each aggregate; {@link #rewrite} then puts them in terms of the groups.
 */
public final class Grouping {
  private record Request(
      Aggregation aggregation, List<Expression> arguments, @Nullable Expression filter) {
    @Override
    public String toString() {
      return aggregation.describe(arguments)
          + (filter == null ? "" : " FILTER (WHERE " + filter + ")");
    }
  }

  /** A call of GROUPING, which tells the keys that a row's set leaves out. */
  private record Marker(Symbol output, List<Expression> keys, SourcePosition place) {}

  private final Scope scope;
  private final PreProjection inputs = new PreProjection();
  private final Map<Expression, Symbol> keys = new LinkedHashMap<>();
  private final Map<Request, AggregateCall> calls = new LinkedHashMap<>();
  private final Map<List<Expression>, Marker> markers = new LinkedHashMap<>();
  private @Nullable List<List<Expression>> sets;
  private @Nullable Fill fill;

  public Grouping(Scope scope) {
    this.scope = scope;
  }

  public void groupBy(List<List<Expression>> sets) {
    this.sets = sets;
    for (List<Expression> set : sets) {
      set.forEach(key -> keys.put(key, inputs.symbolFor(key)));
    }
  }

  public Symbol aggregate(
      Aggregation aggregation, List<Expression> arguments, @Nullable Expression filter) {
    List<Symbol> columns = new ArrayList<>();
    for (Expression argument : arguments) {
      columns.add(inputs.symbolFor(Aggregates.guarded(argument, filter)));
    }
    return calls
        .computeIfAbsent(
            new Request(aggregation, arguments, filter),
            request ->
                new AggregateCall(
                    new Symbol(
                        request,
                        aggregation.type(),
                        Expression.zones(columns.subList(0, Math.min(1, columns.size())))),
                    aggregation,
                    columns,
                    filter == null ? null : inputs.symbolFor(filter)))
        .output();
  }

  public List<AggregateCall> calls() {
    return List.copyOf(calls.values());
  }

  /** Returns the columns that the aggregates read. */
  public Set<Symbol> aggregatedColumns() {
    Set<Symbol> read = new HashSet<>();
    for (Request request : calls.keySet()) {
      request.arguments.forEach(argument -> argument.addSymbolsTo(read));
      if (request.filter != null) {
        request.filter.addSymbolsTo(read);
      }
    }
    return read;
  }

  public Symbol marker(List<Expression> of, SourcePosition place) {
    Functions.checkCount("grouping", of.size(), 1, Long.SIZE - 1);
    return markers
        .computeIfAbsent(
            of, key -> new Marker(new Symbol("grouping" + of, DataType.INT), of, place))
        .output();
  }

  public void fill(
      OrderItem item, Expression period, Function<Term, Expression> terms, Context context) {
    SourcePosition place = item.term().place();
    if (sets == null || sets.size() > 1 || !keys.containsKey(period)) {
      throw place.unsupported(
          "WITH FILL needs a key of a plain GROUP BY in the same SELECT, such as date_trunc('month', day)");
    }
    List<Long> ends = new ArrayList<>(fill == null ? List.of() : fill.ends());
    ends.addAll(Fills.ends(item, period, terms, context));
    fill = Fills.of(place, period, ends, keys, this);
  }

  /** Returns whether a term after GROUP BY could read a column, as a key or inside one. */
  public boolean mayRead(Symbol column) {
    return !isGrouped() || keys.keySet().stream().anyMatch(key -> key.symbols().contains(column));
  }

  /** Returns a column that an expression reads outside any key or aggregate, if there is one. */
  public @Nullable Symbol ungroupedColumn(Expression expression) {
    if (isGrouped()) {
      for (Symbol column : withKeys(expression).symbols()) {
        if (!keys.containsKey(column) && scope.has(column)) {
          return column;
        }
      }
    }
    return null;
  }

  public Expression rewrite(Expression expression, SourcePosition place) {
    Symbol column = ungroupedColumn(expression);
    if (column != null) {
      throw place.badQuery(
          "\"" + column + "\" must be in GROUP BY, or inside an aggregate such as min or sum");
    }
    return withKeys(expression);
  }

  /** Like {@link #rewrite}. A constant that is a key is null too where a set leaves it out. */
  public Expression rewriteItem(Expression item, SourcePosition place) {
    Symbol key = sets != null && sets.size() > 1 ? keys.get(item) : null;
    return key != null ? key : rewrite(item, place);
  }

  public Plan over(Plan rows) {
    for (Marker marker : markers.values()) {
      if (!keys.keySet().containsAll(marker.keys)) {
        throw marker.place.badQuery("GROUPING takes only keys of GROUP BY");
      }
    }
    if (!isGrouped()) {
      return rows;
    }
    Plan input = inputs.over(rows);
    List<Plan> branches = new ArrayList<>();
    for (List<Expression> set : sets == null ? List.of(List.<Expression>of()) : sets) {
      branches.add(branch(input, new HashSet<>(set)));
    }
    return branches.size() == 1 ? branches.get(0) : new Plan.Union(branches);
  }

  /** Groups by one set, and gives null for the keys of the others. */
  private Plan branch(Plan input, Set<Expression> set) {
    List<Symbol> present = new ArrayList<>();
    List<Symbol> outputs = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    keys.forEach(
        (key, symbol) -> {
          boolean isPresent = set.contains(key);
          if (isPresent) {
            present.add(symbol);
          }
          outputs.add(symbol);
          values.add(isPresent ? symbol : new Constant(null, symbol.type()));
        });
    for (AggregateCall call : calls.values()) {
      outputs.add(call.output());
      values.add(call.output());
    }
    for (Marker marker : markers.values()) {
      outputs.add(marker.output);
      values.add(
          Constant.of(
              marker.keys.stream()
                  .mapToLong(key -> set.contains(key) ? 0 : 1)
                  .reduce(0, (bits, bit) -> 2 * bits + bit)));
    }
    return new Plan.Project(
        new Plan.Aggregate(input, present, List.copyOf(calls.values()), fill), outputs, values);
  }

  private boolean isGrouped() {
    return sets != null || !calls.isEmpty();
  }

  private Expression withKeys(Expression expression) {
    return keys.isEmpty() ? expression : Quotients.byKeys(expression, keys);
  }
}
