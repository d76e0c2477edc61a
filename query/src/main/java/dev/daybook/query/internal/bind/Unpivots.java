package dev.daybook.query.internal.bind;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.plan.PreProjection;
import dev.daybook.query.internal.bind.scope.BoundQuery;
import dev.daybook.query.internal.bind.scope.Relation;
import dev.daybook.query.internal.bind.scope.Scope;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Conditions;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.query.internal.sql.syntax.Unpivot;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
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
    List<Expression> turns = new ArrayList<>();
    for (int turn = 0; turn < lists.size() - 1; turn++) {
      turns.add(Functions.call(Call.EQUAL, index, Constant.of(turn)));
    }
    List<Expression> values = new ArrayList<>();
    while (values.size() < names.size()) {
      List<Expression> choices = lists.stream().map(list -> list.get(values.size())).toList();
      values.add(turns.isEmpty() ? choices.get(0) : Conditions.choose(turns, choices, zone));
    }
    return new BoundQuery(
        new Plan.Repeat(
            Plan.Project.adding(input, Map.of(count, Constant.of(lists.size()))), count, index),
        names,
        values);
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
    PreProjection computed = new PreProjection();
    List<Expression> present = new ArrayList<>();
    values.add(stacked.values().get(0));
    for (Expression value : stacked.values().subList(1, added.size())) {
      values.add(computed.symbolFor(value));
      if (!unpivot.keepsNulls()) {
        present.add(Conditions.not(Conditions.isNull(computed.symbolFor(value))));
      }
    }
    return new BoundQuery(Plan.Filter.of(computed.over(stacked.input()), present), names, values);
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
