package dev.daybook.query.internal.bind;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.scope.BoundQuery;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.sql.syntax.Limit;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.query.internal.sql.syntax.ValueRows;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Binds VALUES as a table, whose columns are named {@code col0} and so on. */
final class ValueLists {
  private ValueLists() {}

  static BoundQuery bind(ValueRows syntax, TermBinder terms) {
    List<List<Expression>> rows = new ArrayList<>();
    int width = syntax.rows().get(0).terms().size();
    Limit.COLUMNS.check(width, syntax.rows().get(0).place());
    for (Term.Tuple row : syntax.rows()) {
      if (row.terms().size() != width) {
        throw row.place()
            .badQuery(
                "Each row of VALUES must have as many values as the first, "
                    + width
                    + ", not "
                    + row.terms().size());
      }
      rows.add(
          new ArrayList<>(row.terms().stream().map(term -> terms.bind(term, Clause.ROW)).toList()));
    }
    List<Symbol> columns = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      columns.add(unify(rows, column, terms.zone()));
    }
    boolean isConstant = rows.stream().flatMap(List::stream).allMatch(Constant.class::isInstance);
    Plan plan =
        isConstant
            ? listed(columns, rows)
            : new Plan.Union(
                rows.stream()
                    .<Plan>map(row -> new Plan.Project(Plan.Values.ONE_ROW, columns, row))
                    .toList());
    return new BoundQuery(plan, columns.stream().map(Symbol::name).toList(), List.copyOf(columns));
  }

  private static Symbol unify(List<List<Expression>> rows, int column, ZoneId zone) {
    List<Expression> values =
        Coercion.unify(rows.stream().map(row -> row.get(column)).toList(), zone);
    for (int row = 0; row < rows.size(); row++) {
      rows.get(row).set(column, values.get(row));
    }
    return new Symbol("col" + column, values.get(0).type())
        .withSource(values.stream().allMatch(Constant::isBareNull) ? Constant.NULL : null);
  }

  /** Returns rows of constants that have the columns' types. */
  static Plan listed(List<Symbol> columns, List<List<Expression>> rows) {
    Vector[] vectors = new Vector[columns.size()];
    for (int column = 0; column < vectors.length; column++) {
      VectorBuilder values = new VectorBuilder(columns.get(column).type(), rows.size());
      for (List<Expression> row : rows) {
        values.add(((Constant) row.get(column)).value());
      }
      vectors[column] = values.build();
    }
    return new Plan.Values(columns, new Batch(rows.size(), vectors));
  }
}
