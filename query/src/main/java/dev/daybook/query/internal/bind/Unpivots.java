package dev.daybook.query.internal.bind;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.scope.BoundQuery;
import dev.daybook.query.internal.bind.scope.Relation;
import dev.daybook.query.internal.bind.scope.Scope;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Pick;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.expression.function.Conditions;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.query.internal.sql.syntax.Unpivot;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds an UNPIVOT, which repeats each row and takes another column for each repetition. */
final class Unpivots {
  private final Unpivot unpivot;
  private final Relation source;
  private final TermBinder terms;

  /** For each repetition, its label and then its values. */
  private final List<List<Expression>> repetitions = new ArrayList<>();

  private final Set<Symbol> used = new HashSet<>();

  private Unpivots(Binder binder, Unpivot unpivot) {
    this.unpivot = unpivot;
    source = binder.from(unpivot.source());
    terms = new TermBinder(binder, source.scope());
  }

  static BoundQuery bind(Binder binder, Unpivot unpivot) {
    return new Unpivots(binder, unpivot).bind();
  }

  /**
   * Gives each row of a plan once for each of some lists of values, which become the named columns.
   */
  static BoundQuery stack(
      Plan input, List<String> names, List<List<Expression>> lists, ZoneId zone) {
    Symbol count = new Symbol(lists.size(), DataType.INT);
    Symbol index = new Symbol("index", DataType.INT);
    Map<Symbol, Expression> computed = new LinkedHashMap<>();
    computed.put(count, Constant.of(lists.size()));
    List<Pick> picks = new ArrayList<>();
    for (String name : names) {
      List<Expression> choices = new ArrayList<>();
      for (Expression value :
          Coercion.unify(lists.stream().map(list -> list.get(picks.size())).toList(), zone)) {
        Expression choice = value instanceof Constant ? value : Symbol.of(value);
        if (choice instanceof Symbol column) {
          computed.put(column, value);
        }
        choices.add(choice);
      }
      picks.add(
          new Pick(new Symbol(name, choices.get(0).type(), Expression.zones(choices)), choices));
    }
    return new BoundQuery(
        new Plan.Repeat(Plan.Project.adding(input, computed), count, index, picks),
        names,
        picks.stream().<Expression>map(Pick::output).toList());
  }

  private BoundQuery bind() {
    unpivot.columns().forEach(this::add);
    List<String> names = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (Scope.Field field : source.scope().all(new Term.Star(unpivot.place(), null))) {
      if (!used.contains(field.symbol())) {
        names.add(field.name());
        values.add(field.symbol());
      }
    }
    List<String> added = new ArrayList<>(List.of(unpivot.label()));
    added.addAll(unpivot.values());
    for (String name : added) {
      if (names.stream().anyMatch(other -> Names.match(name, other))) {
        throw unpivot
            .place()
            .badQuery(
                "UNPIVOT would give two columns named \""
                    + name
                    + "\". Choose other names, as in INTO NAME measure VALUE amount.");
      }
      names.add(name);
    }
    BoundQuery stacked;
    try {
      stacked = stack(source.plan(), added, repetitions, terms.zone());
    } catch (DaybookException e) {
      throw unpivot.place().locate(e);
    }
    values.addAll(stacked.values());
    List<Expression> present = new ArrayList<>();
    for (int i = 1; !unpivot.keepsNulls() && i < added.size(); i++) {
      present.add(Conditions.not(Conditions.isNull(stacked.values().get(i))));
    }
    return new BoundQuery(Plan.Filter.of(stacked.input(), present), names, values);
  }

  private void add(Select.Item item) {
    List<Term> parts = Tuples.parts(item.term());
    if (parts.size() != unpivot.values().size()) {
      throw item.term()
          .place()
          .badQuery(
              "Give as many columns here as UNPIVOT names values: " + unpivot.values().size());
    }
    if (parts.size() > 1) {
      add(
          item,
          item.alias(),
          parts.stream().map(part -> terms.bind(asColumn(part), Clause.ROW)).toList());
      return;
    }
    for (Stars.Value value :
        terms
            .stars()
            .bind(new Select.Item(asColumn(item.term()), item.alias(), item.text()), Clause.ROW)) {
      add(item, value.name() != null ? value.name() : item.alias(), List.of(value.expression()));
    }
  }

  private void add(Select.Item item, @Nullable String label, List<Expression> values) {
    Set<Symbol> read = Expression.symbols(values, List.of());
    if (label == null && read.size() != values.size()) {
      throw item.term()
          .place()
          .badQuery("This is not one column's value, so name its rows with AS");
    }
    used.addAll(read);
    List<Expression> repetition = new ArrayList<>(values);
    repetition.add(
        0,
        Constant.of(
            label != null
                ? label
                : read.stream()
                    .map(column -> source.scope().nameOf(column, column.name()))
                    .collect(Collectors.joining("_"))));
    repetitions.add(repetition);
  }

  /** A text in the list names a column, as it does in DuckDB. */
  private static Term asColumn(Term term) {
    return term instanceof Term.Literal literal && literal.value() instanceof String name
        ? new Term.Name(term.place(), null, name)
        : term;
  }
}
