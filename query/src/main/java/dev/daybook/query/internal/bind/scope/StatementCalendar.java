package dev.daybook.query.internal.bind.scope;

import static java.util.Objects.requireNonNull;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.PackedDate;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.FiscalYears;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.calendar.BusinessCalendar;
import dev.daybook.query.internal.expression.calendar.CalendarSource;
import dev.daybook.query.internal.expression.calendar.Workdays;
import dev.daybook.query.internal.expression.function.Casts;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.contract.TableSnapshot;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The store's calendar for one statement. Its holidays are one of the {@link InitPlans}, so every
 * run reads them as they then are.
 */
public final class StatementCalendar implements CalendarSource {
  private final Context context;
  private final Catalog catalog;
  private final @Nullable String snapshot;
  private @Nullable BusinessCalendar calendar;
  private @Nullable Workdays workdays;

  StatementCalendar(Context context, Catalog catalog, @Nullable String snapshot) {
    this.context = context;
    this.catalog = catalog;
    this.snapshot = snapshot;
  }

  /** Returns the column of a table that holds its holidays, or -1 if it has no date. */
  public static int holidayColumn(TableSchema schema) {
    return schema.dateColumn() != TableSchema.NONE
        ? schema.dateColumn()
        : IntStream.range(0, schema.columns().size())
            .filter(column -> schema.columns().get(column).type().isTemporal())
            .findFirst()
            .orElse(-1);
  }

  @Override
  public String callName(String function) {
    return snapshot == null ? function : function + " as of '" + snapshot + "'";
  }

  @Override
  public LocalDate today() {
    return LocalDate.now(context.clock());
  }

  @Override
  public FiscalYears usualYears() {
    return calendar().years();
  }

  @Override
  public FiscalYears fiscalYears() {
    if (!isDefined()) {
      context.warn(
          "The store has no calendar, so its fiscal year starts in January. CREATE CALENDAR (start_month 4) would start it in April.");
    }
    return usualYears();
  }

  @Override
  public @Nullable Workdays workdays() {
    if (workdays == null) {
      String table = calendar().holidays();
      Vector days =
          table == null ? Vector.ofNulls(DataType.DATE, 0) : context.initPlans().answerOf(this);
      if (days == null) {
        context
            .initPlans()
            .await(
                new InitPlans.Pending(this, holidays(requireNonNull(table)), true), DataType.DATE);
        return null;
      }
      workdays =
          new Workdays(
              calendar().weekend(),
              IntStream.range(0, days.size())
                  .filter(row -> !days.isNull(row))
                  .mapToObj(row -> PackedDate.toLocalDate((int) days.values()[row])));
    }
    return workdays;
  }

  /** Binds SHOW CALENDAR: a row with a column for each part, or no row if there is no calendar. */
  public BoundQuery show() {
    List<Expression> values = new ArrayList<>();
    calendar().values().forEach(value -> values.add(new Constant(value, DataType.STRING)));
    values.set(0, Constant.of(calendar().years().startMonth()));
    return new BoundQuery(
        new Plan.Limit(Plan.Values.ONE_ROW, 0, isDefined() ? 1 : 0),
        BusinessCalendar.PARTS,
        values);
  }

  private boolean isDefined() {
    return BusinessCalendar.in(catalog.store().settings()) != null;
  }

  private BusinessCalendar calendar() {
    if (catalog.equals(Catalog.NONE)) {
      throw new DaybookException(
          DaybookException.Kind.UNSUPPORTED,
          "The options of a load cannot use the store's calendar, which may change later. Compute this in a query, or give the first month, as in fiscal_year(day, 4).");
    }
    if (calendar == null) {
      calendar =
          Objects.requireNonNullElse(
              BusinessCalendar.in(catalog.store().settings()), BusinessCalendar.DEFAULT);
    }
    return calendar;
  }

  /** Plans the distinct days of a table. Its zone means nothing to the statement. */
  private Plan holidays(String name) {
    TableSnapshot table = catalog.store().table(name).orElseThrow();
    int dates = holidayColumn(table.schema());
    if (dates < 0) {
      throw new DaybookException(
          DaybookException.Kind.NOT_FOUND,
          "The calendar takes its holidays from \""
              + name
              + "\", which has no dates. Load that table again, or name another with CREATE OR REPLACE CALENDAR.");
    }
    List<Symbol> columns =
        table.schema().columns().stream()
            .map(column -> new Symbol(column.name(), column.type()))
            .toList();
    Symbol day = new Symbol("holiday", DataType.DATE);
    return new Plan.Aggregate(
        Plan.Project.of(
            new Plan.Scan(table, columns, columns),
            Map.of(day, Casts.convert(columns.get(dates), DataType.DATE, ZoneOffset.UTC))),
        List.of(day),
        List.of(),
        null);
  }
}
