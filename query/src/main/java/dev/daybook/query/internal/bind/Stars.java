package dev.daybook.query.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.daybook.query.internal.bind.scope.Scope;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Term;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the items of a list, where a star or {@code COLUMNS(...)} stands for several. */
final class Stars {
  /**
   * One column of a list.
   *
   * @param name null if the item stood for this alone
   */
  record Value(@Nullable String name, Expression expression) {}

  private final TermBinder terms;
  private final Scope scope;
  private boolean isInItem;

  /** What COLUMNS stands for in the item that is being bound, and whose turn it is. */
  private List<Value> matched = List.of();

  private int turn;

  Stars(TermBinder terms, Scope scope) {
    this.terms = terms;
    this.scope = scope;
  }

  /** Binds an item of a list, which may stand for several columns. */
  List<Value> bind(Select.Item item, Clause clause) {
    if (item.term() instanceof Term.Star star) {
      return star(star, clause);
    }
    isInItem = true;
    matched = List.of();
    List<Value> values = new ArrayList<>(1);
    for (turn = 0; turn == 0 || turn < matched.size(); turn++) {
      Expression value = terms.bind(item.term(), clause);
      values.add(new Value(matched.isEmpty() ? null : name(item), value));
    }
    isInItem = false;
    return values;
  }

  /** Returns the column whose turn it is. */
  Expression columns(Term.Call call, Clause clause) {
    if (!isInItem) {
      throw call.place().unsupported("COLUMNS stands only in a select list and in UNPIVOT");
    }
    Functions.checkCount("COLUMNS", call.arguments().size(), 1, 1);
    isInItem = false;
    List<Value> found =
        call.arguments().get(0) instanceof Term.Star star
            ? star(star, clause)
            : matching(call.arguments().get(0));
    isInItem = true;
    if (!matched.isEmpty() && !matched.equals(found)) {
      throw call.place().badQuery("Each COLUMNS of one item must stand for the same columns");
    }
    matched = found;
    return found.get(turn).expression;
  }

  private String name(Select.Item item) {
    String column = requireNonNull(matched.get(turn).name);
    return item.alias() == null ? column : item.alias().replace("\\0", column);
  }

  private List<Value> matching(Term pattern) {
    SourcePosition place = pattern.place();
    List<Value> found = new ArrayList<>();
    for (Scope.Field field : scope.all(new Term.Star(place, null))) {
      Term test =
          new Term.Call(
              place, "regexp_matches", List.of(new Term.Literal(place, field.name()), pattern));
      if (terms.bind(test, Clause.ROW).equals(Constant.TRUE)) {
        found.add(new Value(field.name(), field.symbol()));
      }
    }
    if (found.isEmpty()) {
      throw place.badQuery(
          "No column's name matches this. COLUMNS takes a * or a constant regular expression, in which letter case counts.");
    }
    return found;
  }

  private List<Value> star(Term.Star star, Clause clause) {
    List<Scope.Field> fields = scope.all(star);
    List<Value> values = new ArrayList<>();
    for (Scope.Field field : fields) {
      values.add(new Value(field.name(), field.symbol()));
    }
    Scope listed = new Scope(fields);
    Set<Integer> changed = new HashSet<>();
    for (Term.Star.Change change : star.changes()) {
      Term.Name column = change.column();
      Symbol symbol =
          listed.find(
              column.table() == null
                  ? new Term.Name(column.place(), star.table(), column.name())
                  : column);
      if (symbol == null) {
        throw listed.missing(column, List.of());
      }
      int index = fields.stream().map(Scope.Field::symbol).toList().indexOf(symbol);
      if (!changed.add(index)) {
        throw column.place().badQuery("REPLACE and RENAME name \"" + column.name() + "\" twice");
      }
      values.set(
          index,
          change.name() == null
              ? new Value(column.name(), terms.bind(change.value(), clause))
              : new Value(change.name(), symbol));
    }
    return values;
  }
}
