package dev.daybook.query.internal.sql.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A whole query: its WITH list, its body, and the order and limit of all its rows. */
public record QuerySyntax(
    List<Named> with,
    QueryPart body,
    List<OrderItem> order,
    @Nullable Term limit,
    @Nullable Term offset)
    implements QueryPart {
  /** Returns the same query with at most some rows, whatever its own limit. */
  public QuerySyntax limitedTo(long rows) {
    Term most = new Term.Literal(SourcePosition.NOWHERE, rows);
    return new QuerySyntax(
        with,
        body,
        order,
        limit == null ? most : new Term.Call(limit.place(), "least", List.of(limit, most)),
        offset);
  }

  public static QuerySyntax of(QueryPart part) {
    return new QuerySyntax(List.of(), part, List.of(), null, null);
  }

  /** An entry of WITH. */
  public record Named(SourcePosition place, String name, List<String> columns, QuerySyntax query) {}
}
