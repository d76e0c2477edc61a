package dev.daybook.query.internal.physical;

import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.physical.plan.Operator;
import dev.daybook.query.internal.physical.plan.TotalsRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses stored totals in place of rows, where they can answer every aggregate of a scan: those by
 * day if it reads nothing else but to total it, and those by month if it reads a few more columns.
 */
final class TotalsChoice {
  private TotalsChoice() {}

  static Operator forAggregate(Operator.Aggregate aggregate) {
    if (!(aggregate.input() instanceof Operator.Scan scan)) {
      return aggregate;
    }
    Set<Symbol> described = new LinkedHashSet<>(aggregate.keys());
    Set<Integer> totalled = new HashSet<>();
    boolean isByDayOnly = false;
    for (AggregateCall call : aggregate.calls()) {
      Aggregation aggregation = call.aggregation();
      int argument =
          aggregation.isSummable() ? scan.outputs().indexOf(call.arguments().get(0)) : -1;
      if (argument >= 0 && scan.shape().storedColumnOf(argument) >= 0) {
        totalled.add(argument);
        isByDayOnly |= aggregation.ignoresRepeats();
      } else if (aggregation.ignoresRepeats() || aggregation.kind() == Aggregation.Kind.COUNT) {
        described.addAll(call.arguments());
      } else {
        return aggregate;
      }
      isByDayOnly |= aggregation.keepsValues();
      if (call.filter() != null) {
        described.add(call.filter());
      }
    }
    List<Integer> positions = new ArrayList<>();
    described.forEach(output -> positions.add(scan.outputs().indexOf(output)));
    TotalsRequest request = new TotalsRequest(totalled, positions, isByDayOnly);
    return request.canBeKeptBy(request.keyColumns(scan.shape()), scan.shape())
        ? new Operator.StoredTotals(aggregate, scan, request)
        : aggregate;
  }
}
