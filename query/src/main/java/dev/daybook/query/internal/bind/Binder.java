package dev.daybook.query.internal.bind;

import static java.util.Objects.requireNonNull;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.grouping.Aggregates;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.scope.BoundQuery;
import dev.daybook.query.internal.bind.scope.Context;
import dev.daybook.query.internal.bind.scope.Relation;
import dev.daybook.query.internal.bind.scope.Scope;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.sql.syntax.Description;
import dev.daybook.query.internal.sql.syntax.From;
import dev.daybook.query.internal.sql.syntax.Pivot;
import dev.daybook.query.internal.sql.syntax.QueryPart;
import dev.daybook.query.internal.sql.syntax.QuerySyntax;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.SetOperation;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.query.internal.sql.syntax.Unpivot;
import dev.daybook.query.internal.sql.syntax.ValueRows;
import dev.daybook.storage.contract.TableSnapshot;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a query: its WITH list, its body, and its order and limit. */
public final class Binder {
  /** An entry of WITH, with the binder that sees just the entries before it. */
  private record Named(QuerySyntax.Named entry, Binder binder) {}

  private final Context context;
  private final @Nullable Named latest;

  /** The subquery that is being bound. */
  private final @Nullable Correlation correlation;

  /** The innermost subquery whose surroundings can be named. */
  private final @Nullable Correlation visible;

  public Binder(Context context) {
    this(context, null, null, null);
  }

  private Binder(
      Context context,
      @Nullable Named latest,
      @Nullable Correlation correlation,
      @Nullable Correlation visible) {
    this.context = context;
    this.latest = latest;
    this.correlation = correlation;
    this.visible = visible;
  }

  /** Returns the names of all functions, aggregates and window functions, sorted. */
  public static List<String> functionNames() {
    return Stream.of(
            Functions.names(), Aggregates.NAMES, Windows.NAMES, CallBinder.SPECIAL_FUNCTIONS)
        .flatMap(List::stream)
        .sorted()
        .toList();
  }

  public BoundQuery query(QuerySyntax query) {
    Binder inner = this;
    Set<String> names = new HashSet<>();
    for (QuerySyntax.Named entry : query.with()) {
      if (!names.add(Names.fold(entry.name()))) {
        throw entry.place().badQuery("WITH names \"" + entry.name() + "\" twice");
      }
      inner = new Binder(context, new Named(entry, inner), correlation, visible);
    }
    return inner.limited(inner.ordered(query), query);
  }

  /** Returns the id of each row that a statement changes, then some values for it. */
  public BoundQuery rowsToChange(Statement.Target target, List<Term> terms) {
    Relation table =
        renamed(stored(target.table()), target.table().place(), target.alias(), List.of());
    Plan.Scan scan = (Plan.Scan) table.plan();
    Symbol id = new Symbol("row id", DataType.INT);
    List<Symbol> columns = new ArrayList<>(scan.columns());
    columns.add(id);
    Relation rows = new Relation(new Plan.Scan(scan.table(), columns, columns), table.scope());
    if (target.others() != null) {
      From.Join join =
          new From.Join(
              target.table().place(),
              From.Kind.INNER,
              false,
              target.table(),
              target.others(),
              null,
              List.of());
      rows = Joins.bind(this, join, rows, from(target.others()));
    }
    TermBinder binder = new TermBinder(this, rows.scope());
    Plan picked =
        target.where() == null
            ? rows.plan()
            : new Plan.Filter(rows.plan(), List.of(binder.condition(target.where(), Clause.WHERE)));
    List<Expression> values = new ArrayList<>(List.of(id));
    terms.forEach(term -> values.add(binder.bind(term, Clause.ROW)));
    return new BoundQuery(picked, Collections.nCopies(values.size(), "value"), values);
  }

  /** Binds a value, or with {@code isCondition} a condition, of one row. */
  public Expression expression(Term term, Scope scope, boolean isCondition) {
    TermBinder binder = new TermBinder(this, scope);
    return isCondition ? binder.condition(term, Clause.WHERE) : binder.bind(term, Clause.ROW);
  }

  /** Binds the query of a view, which sees nothing of the statement that reads it. */
  public Relation view(Statement.CreateView view) {
    return renamed(
        new Binder(context).query(view.query()).toRelation(),
        view.view().place(),
        view.view().name(),
        view.columns());
  }

  /** Binds an expression of one row, whose columns go by the names of their symbols. */
  public Expression expression(Term term, List<Symbol> columns, ZoneId zone) {
    context.useZone(zone);
    return expression(
        term, Scope.of(null, columns.stream().map(Symbol::name).toList(), columns), false);
  }

  Context context() {
    return context;
  }

  /** Returns a binder for a subquery that stands where some columns can be named. */
  Binder inside(Scope scope) {
    Correlation inner = new Correlation(scope, correlation, visible);
    return new Binder(context, latest, inner, inner);
  }

  /** Returns what the subquery has read so far of the query around it. */
  Map<Symbol, Symbol> outerReferences() {
    return requireNonNull(correlation).references();
  }

  boolean readsOutside() {
    return correlation != null && !correlation.references().isEmpty();
  }

  @Nullable Symbol findOutside(Term.Name name) {
    return correlation == null ? null : correlation.find(name, visible);
  }

  Relation from(@Nullable From from) {
    context.enterRelation(
        from instanceof From.Table table ? table.place() : SourcePosition.NOWHERE);
    Relation relation;
    if (from instanceof From.Table table) {
      relation = table(table);
    } else if (from instanceof From.Nested nested) {
      relation = query(nested.query()).toRelation();
    } else if (from instanceof From.TableFunction function) {
      relation = function(function.call());
    } else if (from instanceof From.Aliased aliased) {
      relation = renamed(from(aliased.from()), aliased.place(), aliased.alias(), aliased.columns());
    } else if (from instanceof From.Join join) {
      relation = Joins.bind(this, join, from(join.left()), from(join.right()));
    } else {
      relation = new Relation(Plan.Values.ONE_ROW, Scope.EMPTY);
    }
    context.leaveRelation();
    context.countTerms(relation.scope().fields().size(), SourcePosition.NOWHERE);
    return relation;
  }

  private Relation table(From.Table table) {
    for (Named named = latest; named != null; named = named.binder.latest) {
      QuerySyntax.Named entry = named.entry;
      if (table.snapshot() == null && Names.match(entry.name(), table.name())) {
        Binder inner = new Binder(context, named.binder.latest, correlation, named.binder.visible);
        Supplier<Relation> binding =
            () ->
                renamed(
                    inner.query(entry.query()).toRelation(),
                    entry.place(),
                    entry.name(),
                    entry.columns());
        // An entry within a subquery may read the row around it, so its uses cannot share rows.
        return inner.visible == null ? context.named(entry, binding) : binding.get();
      }
    }
    Relation view = context.view(table, this::view);
    return view != null ? view : stored(table);
  }

  private Relation function(Term.Call call) {
    TermBinder terms = new TermBinder(this, Scope.EMPTY);
    if (!FileFunctions.NAMES.contains(call.name())) {
      return TableFunctions.bind(call, terms);
    }
    TableSnapshot file = FileFunctions.bind(call, terms, context);
    return scan(file, file.name());
  }

  private Relation stored(From.Table table) {
    return scan(context.table(table), table.name());
  }

  private static Relation scan(TableSnapshot snapshot, String name) {
    List<Symbol> columns = new ArrayList<>();
    Set<ZoneId> zone = Set.of(snapshot.schema().zone().normalized());
    List<Scope.Field> fields = new ArrayList<>();
    for (Column column : snapshot.schema().columns()) {
      Symbol symbol = new Symbol(column.name(), column.type(), zone);
      fields.add(
          new Scope.Field(
              name, column.name(), symbol, false, snapshot.schema().isHidden(columns.size())));
      columns.add(symbol);
    }
    return new Relation(new Plan.Scan(snapshot, columns, columns), new Scope(fields));
  }

  private static Relation renamed(
      Relation relation, SourcePosition place, String table, List<String> firstNames) {
    List<Scope.Field> fields = new ArrayList<>();
    int visible = 0;
    for (Scope.Field field : relation.scope().fields()) {
      if (field.shadowed()) {
        continue;
      }
      String name =
          !field.hidden() && visible < firstNames.size() ? firstNames.get(visible) : field.name();
      fields.add(new Scope.Field(table, name, field.symbol(), false, field.hidden()));
      visible += field.hidden() ? 0 : 1;
    }
    if (firstNames.size() > visible) {
      throw place.badQuery(
          "\"" + table + "\" has " + visible + " columns, but " + firstNames.size() + " are named");
    }
    return new Relation(relation.plan(), new Scope(fields));
  }

  private BoundQuery ordered(QuerySyntax query) {
    if (query.body() instanceof Select select) {
      return new SelectBinder(this, from(select.from()), select).bind(query.order());
    }
    BoundQuery all =
        query.body() instanceof SetOperation operation ? combined(operation) : part(query.body());
    if (query.order().isEmpty()) {
      return all;
    }
    return new SelectBinder(this, all.toRelation(), Select.all(SourcePosition.NOWHERE, null))
        .bind(query.order());
  }

  private BoundQuery part(QueryPart part) {
    if (part instanceof SetOperation operation) {
      context.enterRelation(operation.place());
      BoundQuery combined = combined(operation);
      context.leaveRelation();
      return combined;
    }
    if (part instanceof ValueRows values) {
      return ValueLists.bind(values, new TermBinder(this, Scope.EMPTY));
    }

    if (part instanceof Description description) {
      return description(description);
    }
    if (part instanceof Pivot pivot) {
      return Pivots.bind(this, pivot);
    }
    if (part instanceof Unpivot unpivot) {
      return Unpivots.bind(this, unpivot);
    }
    return part instanceof Select select
        ? new SelectBinder(this, from(select.from()), select).bind(List.of())
        : query((QuerySyntax) part);
  }

  private BoundQuery description(Description description) {
    if (description instanceof Description.Columns columns) {
      return Listings.describe(from(columns.source()), columns.place());
    } else if (description instanceof Description.Summary summary) {
      return Summaries.bind(this, summary);
    } else if (description instanceof Description.InformationSchema table) {
      return Listings.informationSchema(table, context);
    } else if (description instanceof Description.Tables) {
      return Listings.showTables(context);
    }
    return context.calendar().show();
  }

  private BoundQuery combined(SetOperation operation) {
    List<BoundQuery> parts = new ArrayList<>();
    for (QueryPart part : operation.parts()) {
      parts.add(part(part));
    }
    return SetOperations.bind(operation, parts, context.zone());
  }

  private BoundQuery limited(BoundQuery bound, QuerySyntax query) {
    if (query.limit() == null && query.offset() == null) {
      return bound;
    }
    long count = rowCount(query.limit(), "LIMIT", Long.MAX_VALUE);
    long offset = rowCount(query.offset(), "OFFSET", 0);
    return new BoundQuery(
        new Plan.Limit(bound.input(), offset, count), bound.names(), bound.values());
  }

  private long rowCount(@Nullable Term term, String clause, long otherwise) {
    if (term == null) {
      return otherwise;
    }
    Expression given = new TermBinder(this, Scope.EMPTY).bind(term, Clause.ROW);
    Expression count = Coercion.adapt(given, DataType.INT, ZoneOffset.UTC);
    return Constant.isNull(count) ? otherwise : TermBinder.count(count, term.place(), clause);
  }
}
