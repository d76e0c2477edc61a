package dev.daybook.query.internal.bind;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.grouping.Grouping;
import dev.daybook.query.internal.bind.scope.Context;
import dev.daybook.query.internal.bind.scope.Scope;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Casts;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.expression.function.Conditions;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Term;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds the terms of one SELECT to typed expressions. */
final class TermBinder {
  /**
   * A name from the select list.
   *
   * @param earlier the alias that had the same name before it
   * @param values what it was bound to, which all its uses in a clause share
   */
  private record Alias(
      String name, Term term, int index, @Nullable Alias earlier, Map<Clause, Expression> values) {}

  private static final Set<String> BARE_FUNCTIONS = Set.of("current_date", "current_timestamp");

  private final Binder binder;
  private final Context context;
  private final Scope scope;
  private final Grouping grouping;
  private final Stars stars;
  private @Nullable Windows windows;
  private final Map<String, Alias> aliases = new LinkedHashMap<>();
  private int visibleAliases;

  /**
   * The terms that stand several times in what is being bound, each with its value once it has one.
   */
  private @Nullable IdentityHashMap<Term, @Nullable Expression> repeated;

  private Predicate<Symbol> yieldsToAlias = column -> false;

  TermBinder(Binder binder, Scope scope) {
    this.binder = binder;
    this.context = binder.context();
    this.scope = scope;
    this.grouping = new Grouping(scope);
    this.stars = new Stars(this, scope);
  }

  /** Returns the value of a constant that counts rows. */
  static long count(Expression given, SourcePosition place, String clause) {
    Expression value = Coercion.adapt(given, DataType.INT, ZoneOffset.UTC);
    if (value instanceof Constant constant
        && constant.value() instanceof Number number
        && value.type().isExact()
        && value.type().scale() == 0
        && number.doubleValue() >= 0) {
      return number.doubleValue() >= Long.MAX_VALUE ? Long.MAX_VALUE : number.longValue();
    }
    throw place.badQuery(clause + " takes a constant whole number that is not negative");
  }

  static Expression asCondition(Expression value, Term term) {
    try {
      return Coercion.condition(value);
    } catch (DaybookException e) {
      throw term.place().locate(e);
    }
  }

  Grouping grouping() {
    return grouping;
  }

  Stars stars() {
    return stars;
  }

  Windows windows() {
    if (windows == null) {
      windows = new Windows(this);
    }
    return windows;
  }

  Context context() {
    return context;
  }

  ZoneId zone() {
    return context.zone();
  }

  void addAlias(String name, Term term) {
    aliases.compute(
        Names.fold(name),
        (folded, earlier) -> new Alias(name, term, visibleAliases++, earlier, new HashMap<>()));
  }

  Expression condition(Term term, Clause clause) {
    return asCondition(bind(term, clause), term);
  }

  /** Binds a term in which some columns give way to aliases of the same name. */
  Expression bind(Term term, Clause clause, Predicate<Symbol> yieldsToAlias) {
    Predicate<Symbol> before = this.yieldsToAlias;
    this.yieldsToAlias = yieldsToAlias;
    Expression bound = bind(term, clause);
    this.yieldsToAlias = before;
    return bound;
  }

  Expression bind(Term term, Clause clause) {
    Expression known = repeated == null ? null : repeated.get(term);
    if (known != null) {
      return known;
    }
    context.enterTerm(term.place());
    try {
      Expression bound = dispatch(term, clause);
      if (repeated != null && repeated.containsKey(term)) {
        repeated.put(term, bound);
      }
      context.leaveTerm();
      return bound;
    } catch (DaybookException e) {
      throw term.place().locate(e);
    }
  }

  private Expression dispatch(Term term, Clause clause) {
    if (term instanceof Term.Name name) {
      return name(name, clause);
    } else if (term instanceof Term.Literal literal) {
      return context.constant(literal.value());
    } else if (term instanceof Term.Parameter parameter) {
      return context.constant(context.parameter(parameter));
    } else if (Intervals.isInterval(term)) {
      throw term.place()
          .unsupported("An INTERVAL can only be added to a date or a timestamp, or taken from one");
    } else if (term instanceof Term.Call call) {
      return new CallBinder(this, clause).bind(call);
    } else if (term instanceof Term.Cast cast) {
      return cast(cast, bind(cast.operand(), clause));
    } else if (term instanceof Term.Case choice) {
      return choice(choice, clause);
    } else if (term instanceof Term.Subquery subquery) {
      return new Subqueries(binder.inside(scope), subquery.query(), term.place()).scalar();
    } else if (term instanceof Term.Exists exists) {
      return new Subqueries(binder.inside(scope), exists.query(), term.place()).exists();
    } else if (term instanceof Term.Quantified test) {
      return new Subqueries(binder.inside(scope), test.query(), term.place())
          .quantified(test, all(Tuples.parts(test.operand()), clause));
    }
    throw term instanceof Term.Star
        ? term.place().badQuery("* stands only in the select list and in count(*)")
        : term.place()
            .unsupported(
                "A list in parentheses can only be compared, counted with DISTINCT, or grouped by");
  }

  private Expression name(Term.Name name, Clause clause) {
    Symbol column = scope.find(name);
    if (name.table() == null && (column == null || yieldsToAlias.test(column))) {
      for (Alias alias = aliases.get(Names.fold(name.name()));
          alias != null;
          alias = alias.earlier) {
        if (alias.index < visibleAliases) {
          return alias(alias, clause, name.place());
        }
      }
    }
    if (column != null) {
      return column;
    }
    if (name.table() == null && BARE_FUNCTIONS.contains(Names.fold(name.name()))) {
      return Functions.call(Names.fold(name.name()), List.of(), context);
    }
    Symbol outer = binder.findOutside(name);
    if (outer != null) {
      return outer;
    }
    throw scope.missing(
        name,
        aliases.values().stream()
            .filter(alias -> alias.index < visibleAliases)
            .map(Alias::name)
            .toList());
  }

  /** An alias means what it did in the select list, where it saw only the aliases before it. */
  private Expression alias(Alias alias, Clause clause, SourcePosition place) {
    Expression value = alias.values.get(clause);
    if (value == null) {
      int visible = visibleAliases;
      visibleAliases = alias.index;
      value = bind(alias.term, clause, column -> false);
      visibleAliases = visible;
      alias.values.put(clause, value);
    } else {
      context.reuse(value, place);
    }
    return value;
  }

  /**
   * Binds something in which each of some terms stands several times, and binds those only once.
   */
  <T> T repeating(List<Term> terms, Supplier<T> binding) {
    IdentityHashMap<Term, @Nullable Expression> outer = repeated;
    IdentityHashMap<Term, @Nullable Expression> known =
        outer != null ? outer : new IdentityHashMap<>();
    List<Term> added = new ArrayList<>();
    for (Term term : terms) {
      for (Term part : Tuples.parts(term)) {
        if (!known.containsKey(part)) {
          known.put(part, null);
          added.add(part);
        }
      }
    }
    repeated = known;
    T bound = binding.get();
    added.forEach(known::remove);
    repeated = outer;
    return bound;
  }

  private Expression cast(Term.Cast cast, Expression operand) {
    DataType bareDecimal =
        operand.type().isExact()
            ? DataType.decimal(DataType.MAX_DIGITS, operand.type().scale())
            : DataType.decimal(DataType.MAX_STORED_DIGITS, 6);
    DataType type = TypeNames.resolve(cast.type(), bareDecimal);
    return cast.lenient()
        ? Casts.convertOrNull(operand, type, zone())
        : Casts.convert(operand, type, zone());
  }

  private Expression choice(Term.Case choice, Clause clause) {
    Term operand = choice.operand();
    List<Expression> conditions =
        operand == null
            ? conditions(null, choice.whens(), clause)
            : repeating(List.of(operand), () -> conditions(operand, choice.whens(), clause));
    List<Expression> results = all(choice.thens(), clause);
    results.add(choice.otherwise() == null ? Constant.NULL : bind(choice.otherwise(), clause));
    return Conditions.choose(conditions, results, zone());
  }

  private List<Expression> conditions(@Nullable Term operand, List<Term> whens, Clause clause) {
    List<Expression> conditions = new ArrayList<>();
    for (Term when : whens) {
      conditions.add(
          condition(
              operand == null
                  ? when
                  : new Term.Call(when.place(), Call.EQUAL, List.of(operand, when)),
              clause));
    }
    return conditions;
  }

  List<Expression> all(List<Term> terms, Clause clause) {
    List<Expression> bound = new ArrayList<>();
    for (Term term : terms) {
      bound.add(bind(term, clause));
    }
    return bound;
  }
}
