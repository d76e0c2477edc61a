package dev.daybook.query.internal.sql;

import dev.daybook.query.internal.sql.syntax.QueryPart;
import dev.daybook.query.internal.sql.syntax.SetOperation;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Nests the parts of a query by the operators between them. INTERSECT binds tightest. */
final class SetOperators {
  private SetOperators() {}

  static QueryPart apply(
      List<SqlParser.SetOperatorContext> operators, List<QueryPart> operands, SqlText text) {
    List<SqlParser.SetOperatorContext> loose = new ArrayList<>();
    List<QueryPart> intersections = new ArrayList<>();
    for (int first = 0, last = 0; first < operands.size(); first = ++last) {
      while (last < operators.size() && operators.get(last).INTERSECT() != null) {
        last++;
      }
      intersections.add(
          fromTheLeft(operators.subList(first, last), operands.subList(first, last + 1), text));
      if (last < operators.size()) {
        loose.add(operators.get(last));
      }
    }
    return fromTheLeft(loose, intersections, text);
  }

  /** A run of the same operator is one operation, so that a long one costs no depth. */
  private static QueryPart fromTheLeft(
      List<SqlParser.SetOperatorContext> operators, List<QueryPart> operands, SqlText text) {
    QueryPart whole = operands.get(0);
    for (int first = 0, end = 0; first < operators.size(); first = end) {
      SetOperation.Kind kind = kind(operators.get(first), text);
      List<QueryPart> parts = new ArrayList<>(List.of(whole));
      while (end < operators.size() && kind(operators.get(end), text) == kind) {
        parts.add(operands.get(++end));
      }
      whole = new SetOperation(text.place(operators.get(first).start), kind, parts);
    }
    return whole;
  }

  private static SetOperation.Kind kind(SqlParser.SetOperatorContext operator, SqlText text) {
    if (operator.NAME() != null && operator.UNION() == null) {
      throw text.place(operator.start).badQuery("Only UNION takes BY NAME");
    }
    return SetOperation.Kind.valueOf(
        operator.start.getText().toUpperCase(Locale.ROOT)
            + (operator.ALL() == null ? "" : "_ALL")
            + (operator.NAME() == null ? "" : "_BY_NAME"));
  }
}
