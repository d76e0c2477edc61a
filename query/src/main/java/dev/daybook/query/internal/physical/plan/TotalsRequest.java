package dev.daybook.query.internal.physical.plan;

import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import java.util.List;
import java.util.Set;

/**
 * What an aggregate needs of a scan's stored totals. Outputs are named by their positions.
 *
 * @param totalled the stored columns whose totals stand in for their values
 * @param described the outputs whose values are needed, of which each total must have just one
 * @param isByDayOnly true for a least or a greatest value, which only the totals by day have, and
 *     for an aggregate that keeps its values, since a key could bring it too many
 */
public record TotalsRequest(Set<Integer> totalled, List<Integer> described, boolean isByDayOnly) {
  /** Totals by more columns than this are too seldom there to be looked for. */
  private static final int MOST_KEYS = 3;

  /** Returns the stored columns by which totals would have to be kept, besides the date. */
  public List<Symbol> keyColumns(ScanShape shape) {
    Set<Symbol> read = Expression.symbols(shape.keyFilters(), List.of());
    for (int output : described) {
      shape.values().get(output).addSymbolsTo(read);
    }
    read.retainAll(shape.columns());
    return List.copyOf(read);
  }

  /** Returns whether a segment could have totals by a scan's {@link #keyColumns} that answer it. */
  public boolean canBeKeptBy(List<Symbol> keys, ScanShape shape) {
    // Totals by day test no filter, not even a constant one that a table with no date is left with.
    return keys.isEmpty() ? shape.keyFilters().isEmpty() : !isByDayOnly && keys.size() <= MOST_KEYS;
  }
}
