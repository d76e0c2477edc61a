package dev.daybook.query.internal.bind.scope;

import dev.daybook.Cancellation;
import dev.daybook.core.value.Instants;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.function.Surroundings;
import dev.daybook.query.internal.sql.syntax.From;
import dev.daybook.query.internal.sql.syntax.Limit;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.storage.contract.StoreSnapshot;
import dev.daybook.storage.contract.TableSnapshot;
import dev.daybook.storage.contract.View;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all parts of one statement share while it is bound. */
public final class Context implements Surroundings {

  /** A query costs more stack than an operator does, to bind and to run. */
  private static final int DEPTH_OF_QUERY = Limit.DEPTH.most() / Limit.QUERY_DEPTH.most();

  private final Catalog catalog;
  private final Lookups lookups;
  private final Cancellation cancellation;
  private final List<? extends @Nullable Object> parameters;

  private final Map<From.Table, TableSnapshot> tables = new HashMap<>();

  /** Each is parsed once, since subqueries are known by the identity of their syntax. */
  private final Map<From.Table, Statement.CreateView> views = new HashMap<>();

  private final Set<String> namedDirectly = new TreeSet<>();
  private final InitPlans initPlans = new InitPlans();
  private final SharedQueries shared = new SharedQueries(initPlans);
  private final StatementClock clock = new StatementClock();
  private final Set<String> warnings = new LinkedHashSet<>();

  /** The view whose query is being bound. What that names is of the same snapshot. */
  private From.@Nullable Table enclosingView;

  /** The zone of the table that the statement stores its values in, if it does. */
  private @Nullable ZoneId storedZone;

  /** By the name of a snapshot, or null for the present. */
  private final Map<@Nullable String, StatementCalendar> calendars = new HashMap<>();

  private int terms;
  private long textLength;
  private int relations;
  private int depth;

  public Context(Catalog catalog, List<? extends @Nullable Object> parameters) {
    this(catalog, parameters, Lookups.NONE, new Cancellation());
  }

  public Context(
      Catalog catalog,
      List<? extends @Nullable Object> parameters,
      Lookups lookups,
      Cancellation cancellation) {
    this.cancellation = cancellation;
    this.lookups = lookups;
    this.catalog = catalog;
    this.parameters = parameters;
  }

  /** Binds, and binds again if a table that came late in the text has changed the zone. */
  public <T> T bind(Function<Context, T> binding) {
    for (boolean misread = false; ; misread = true) {
      terms = 0;
      textLength = 0;
      relations = 0;
      depth = 0;
      enclosingView = null;
      initPlans.restart(misread);
      shared.restart();
      T bound = binding.apply(this);
      if (!clock.takeMisreading()) {
        return bound;
      }
    }
  }

  public InitPlans initPlans() {
    return initPlans;
  }

  public List<String> warnings() {
    List<String> all = clock.warnings();
    all.addAll(warnings);
    return all;
  }

  @Override
  public Clock clock() {
    return clock.read();
  }

  /** Inside a view that is read as of a snapshot, it is that snapshot's calendar. */
  @Override
  public StatementCalendar calendar() {
    From.Table view = enclosingView;
    return calendars.computeIfAbsent(
        view == null ? null : view.snapshot(),
        snapshot ->
            new StatementCalendar(
                this, view == null ? catalog : catalogOf(view, view.place()), snapshot));
  }

  /** Returns the statement's present moment, for what is no part of its text. */
  public Instant now() {
    return clock.now();
  }

  public ZoneId zone() {
    return clock.readZone();
  }

  /** Takes the date that stands for today, or null for the clock's. */
  public void useToday(@Nullable LocalDate today) {
    clock.useToday(today);
  }

  public void useZone(ZoneId zone) {
    clock.pin(zone);
  }

  /** Returns the one state that the statement sees of a table. */
  public TableSnapshot table(From.Table table) {
    From.Table key = resolve(table);
    return tables.computeIfAbsent(
        key,
        absent -> {
          Catalog state = catalogOf(key, table.place());
          TableSnapshot found =
              state
                  .store()
                  .table(table.name())
                  .orElseThrow(
                      () ->
                          state.missing(
                              new From.Table(table.place(), table.name(), key.snapshot())));
          clock.note(found);
          return found;
        });
  }

  /** Returns the rows of a file, as a table. */
  public TableSnapshot file(String path, List<Map.Entry<String, String>> options) {
    TableSnapshot file = lookups.file(path, options, warnings::add);
    clock.note(file);
    return file;
  }

  public StoreSnapshot store() {
    return catalog.store();
  }

  public List<TableOutline> outlines() {
    return lookups.outlines();
  }

  /** Binds the view that has a name, or returns null if none does. */
  public @Nullable Relation view(
      From.Table name, Function<Statement.CreateView, Relation> binding) {
    From.Table key = resolve(name);
    View saved = catalogOf(key, name.place()).store().view(name.name()).orElse(null);
    if (saved == null) {
      return null;
    }
    From.Table outer = enclosingView;
    enclosingView = key;
    Statement.CreateView view =
        views.computeIfAbsent(key, absent -> catalog.viewParser().apply(saved.sql()));
    Relation relation = named(view, () -> binding.apply(view));
    enclosingView = outer;
    return relation;
  }

  /** Returns the present tables and views that the statement's own text names. */
  public List<String> namedDirectly() {
    return List.copyOf(namedDirectly);
  }

  /** Returns whether the statement reads a present view, even if only through another. */
  public boolean readsView(String name) {
    return views.containsKey(new From.Table(SourcePosition.NOWHERE, Names.fold(name), null));
  }

  /** Returns what is equal for two names just when they stand for the same state of a table. */
  private From.Table resolve(From.Table table) {
    String snapshot =
        table.snapshot() == null && enclosingView != null
            ? enclosingView.snapshot()
            : table.snapshot();
    String name = Names.fold(table.name());
    if (snapshot == null && enclosingView == null) {
      namedDirectly.add(name);
    }
    return new From.Table(SourcePosition.NOWHERE, name, snapshot);
  }

  private Catalog catalogOf(From.Table table, SourcePosition place) {
    return table.snapshot() == null ? catalog : catalog.asOf(table.snapshot(), place);
  }

  /** Returns whether anything has asked for the present moment. */
  public boolean readsPresent() {
    return clock.wasInstantRead();
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** Says that the statement's values go into a table, whose zone then reads its instants. */
  public void storeIn(ZoneId zone) {
    storedZone = zone;
    clock.prefer(zone);
  }

  /** Binds a value that is compared and not stored, and so reads instants as a query does. */
  public Expression compared(Supplier<Expression> binding) {
    ZoneId outer = storedZone;
    storedZone = null;
    Expression value = binding.get();
    storedZone = outer;
    return value;
  }

  /** Returns the zone of the times that some values give, or null if they have no one zone. */
  public @Nullable ZoneId zoneOf(List<? extends Expression> values) {
    Set<ZoneId> zones = Expression.zones(values);
    if (zones.size() == 1) {
      return zones.iterator().next();
    }
    return zones.isEmpty() && clock.hasOneZone() ? zone() : null;
  }

  /** Returns a value from Java as a constant, and an instant as a clock shows it. */
  public Constant constant(@Nullable Object value) {
    if (value != null && Instants.isInstant(value)) {
      return Constant.of(
          storedZone == null
              ? Instants.toClock(value, zone())
              : Instants.toStored(value, storedZone));
    }
    return Constant.of(value);
  }

  public @Nullable Object parameter(Term.Parameter parameter) {
    if (parameter.index() >= parameters.size()) {
      throw parameter.place().badQuery("Parameter " + (parameter.index() + 1) + " has no value");
    }
    return parameters.get(parameter.index());
  }

  public void enterTerm(SourcePosition place) {
    countTerms(1, place);
    Limit.DEPTH.check(++depth, place);
  }

  /** Counts the characters by which the statement's computed constants have grown. */
  public void countText(long growth) {
    textLength += growth;
    if (textLength > Allowance.DEFAULT.textBytes()) {
      throw Allowance.DEFAULT.tooMuchText();
    }
  }

  public void leaveTerm() {
    depth--;
  }

  /** Counts a further use of what is already bound, which the later stages meet again. */
  public void reuse(Expression value, SourcePosition place) {
    countTerms(value.parts().size(), place);
    Limit.DEPTH.check(depth + value.depth(), place);
  }

  public void countTerms(int count, SourcePosition place) {
    cancellation.check();
    terms += count;
    Limit.TERMS.check(terms, place);
  }

  public void enterRelation(SourcePosition place) {
    Limit.RELATIONS.check(++relations, place);
    depth += DEPTH_OF_QUERY;
    Limit.QUERY_DEPTH.check((depth + DEPTH_OF_QUERY - 1) / DEPTH_OF_QUERY, place);
  }

  public void leaveRelation() {
    depth -= DEPTH_OF_QUERY;
  }

  /**
   * Binds a use of a view or of an entry of WITH.
   *
   * @param definition its syntax, which is known by its identity
   */
  public Relation named(Object definition, Supplier<Relation> binding) {
    Relation again = shared.readAgain(definition);
    if (again != null) {
      return again;
    }
    int relationsBefore = relations;
    int pendingBefore = initPlans.pendingCount();
    Relation relation = binding.get();
    shared.offer(definition, relation, relations - relationsBefore, pendingBefore);
    return relation;
  }

  /** Returns a plan that was bound here, together with the shared queries that it may read. */
  public Plan completed(Plan plan) {
    return shared.around(plan);
  }
}
