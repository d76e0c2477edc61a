package dev.daybook.query.internal.physical.plan;

import dev.daybook.DataType;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.DayForm;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.InSet;
import dev.daybook.query.internal.expression.LongSet;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.storage.contract.TableSchema;
import dev.daybook.storage.contract.TableSnapshot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the expressions of a scan by how often they must be computed. What depends on the ordering
 * date alone is computed once for each day of the directory, and reaches the rest as a column.
 *
 * @param columns a symbol for each column of the table, and perhaps one more for the row's id
 * @param storedValues the outputs, as they read the columns
 * @param timeFilters the filters on the ordering timestamp, which settle all but a few days whole.
 *     Each is a row filter too.
 * @param keyFilters the row filters that the days and times do not settle, as they read the layout
 * @param layout the columns, then a symbol for each day value
 * @param values the outputs, as they read the layout
 */
public record ScanShape(
    TableSnapshot table,
    List<Symbol> columns,
    List<Expression> filters,
    List<Expression> storedValues,
    Symbol day,
    List<Expression> dayFilters,
    List<LongSet> timeFilters,
    List<RowFilter> rowFilters,
    List<Expression> keyFilters,
    List<Expression> dayValues,
    List<Symbol> layout,
    List<Expression> values) {
  /**
   * A filter that is tested on rows.
   *
   * @param stored the filter as it reads the stored columns, for judging whole blocks
   * @param computed the filter as it reads the layout
   */
  public record RowFilter(Expression stored, Expression computed) {}

  /** With {@code byDay} false, everything is computed for each row. */
  public static ScanShape of(
      TableSnapshot table,
      List<Symbol> columns,
      List<Expression> filters,
      List<Expression> values,
      boolean byDay) {
    int dateColumn = table.schema().dateColumn();
    DayForm days =
        byDay && dateColumn != TableSchema.NONE ? new DayForm(columns.get(dateColumn)) : null;
    Map<Expression, Symbol> dayValues = new LinkedHashMap<>();
    Function<Expression, @Nullable Expression> asDayValue =
        part -> {
          Expression ofDay = days == null || part instanceof Constant ? null : days.of(part);
          return ofDay == null
              ? null
              : dayValues.computeIfAbsent(ofDay, value -> new Symbol(value, value.type()));
        };
    List<Expression> dayFilters = new ArrayList<>();
    List<LongSet> timeFilters = new ArrayList<>();
    List<RowFilter> rowFilters = new ArrayList<>();
    List<Expression> keyFilters = new ArrayList<>();
    for (Expression filter : filters) {
      Expression ofDay = days == null ? null : days.of(filter);
      if (ofDay != null) {
        dayFilters.add(ofDay);
        continue;
      }
      RowFilter ofRows = new RowFilter(filter, filter.replace(asDayValue));
      rowFilters.add(ofRows);
      if (days != null && filter instanceof InSet inSet && inSet.operand().equals(days.time())) {
        timeFilters.add((LongSet) inSet.set());
      } else {
        keyFilters.add(ofRows.computed);
      }
    }
    List<Expression> computed = new ArrayList<>();
    for (Expression value : values) {
      computed.add(value.replace(asDayValue));
    }
    List<Symbol> layout = new ArrayList<>(columns);
    layout.addAll(dayValues.values());
    return new ScanShape(
        table,
        columns,
        filters,
        values,
        days == null ? new Symbol("day", DataType.DATE) : days.day(),
        dayFilters,
        timeFilters,
        rowFilters,
        keyFilters,
        List.copyOf(dayValues.keySet()),
        layout,
        computed);
  }

  /**
   * Adds filters that cannot fail. Those on a stored column are cheap, and go before the costly
   * ones.
   */
  public ScanShape withFilters(List<Expression> more) {
    List<Expression> all = new ArrayList<>(filters);
    int cheap =
        (int)
            filters.stream()
                .takeWhile(
                    filter -> filter instanceof InSet inSet && inSet.operand() instanceof Symbol)
                .count();
    for (Expression filter : more) {
      all.add(filter.children().get(0) instanceof Symbol ? cheap++ : all.size(), filter);
    }
    return of(table, columns, all, storedValues, true);
  }

  public ScanShape rowByRow() {
    return of(table, columns, filters, storedValues, false);
  }

  /** Returns the part of the layout that stands for the day values. */
  public List<Symbol> dayLayout() {
    return layout.subList(columns.size(), layout.size());
  }

  /** Returns the stored column that an output passes on as it is, or -1. */
  public int storedColumnOf(int output) {
    return columns.indexOf(values.get(output));
  }

  /** Returns the place that the row's id has among the columns, if it has one. */
  public int rowIdColumn() {
    return table.schema().columns().size();
  }

  public Set<Symbol> storedColumnsRead() {
    Set<Symbol> read = Expression.symbols(values, List.of());
    for (RowFilter filter : rowFilters) {
      filter.stored.addSymbolsTo(read);
    }
    return read;
  }
}
