package dev.daybook.query;

import dev.daybook.DaybookException;
import dev.daybook.query.contract.Prepared;
import dev.daybook.query.internal.sql.syntax.From;
import dev.daybook.query.internal.sql.syntax.QuerySyntax;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.storage.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query built in Java. It runs on the same plan as SQL does. Each method returns a new query.
 *
 * <pre>{@code
 * Expr day = Expr.column("order_date");
 * Query.from("orders")
 *     .where(day.during("2024"))
 *     .select(day.quarter().as("quarter"), Expr.column("total").sum().as("sales"))
 *     .orderBy(day.quarter())
 *     .run(store);
 * }</pre>
 */
public final class Query {
  private final From from;
  private final List<Expr> columns;
  private final @Nullable Expr condition;
  private final List<Expr> keys;
  private final List<Expr> order;
  private final long limit;

  private Query(
      From from,
      List<Expr> columns,
      @Nullable Expr condition,
      List<Expr> keys,
      List<Expr> order,
      long limit) {
    this.from = from;
    this.columns = columns;
    this.condition = condition;
    this.keys = keys;
    this.order = order;
    this.limit = limit;
  }

  /** Returns a query for all rows and columns of a table. */
  public static Query from(String table) {
    return new Query(
        new From.Table(SourcePosition.NOWHERE, table),
        List.of(),
        null,
        List.of(),
        List.of(),
        Long.MAX_VALUE);
  }

  /** Joins a table, and keeps the pairs of rows that meet a condition. */
  public Query join(String table, Expr condition) {
    return join(JoinType.INNER, from(table), table, condition);
  }

  /**
   * Joins the result of another query. As in SQL, this query's conditions, groups and order apply
   * after all its joins, wherever they stand in the chain of calls.
   *
   * @param name what {@link Expr#columnOf} calls the other query
   */
  public Query join(JoinType type, Query other, String name, Expr condition) {
    boolean asOf = type == JoinType.ASOF || type == JoinType.ASOF_LEFT;
    From.Kind kind =
        type == JoinType.ASOF
            ? From.Kind.INNER
            : asOf ? From.Kind.LEFT : From.Kind.valueOf(type.name());
    From right =
        new From.Aliased(
            SourcePosition.NOWHERE, new From.Nested(other.toSyntax()), name, List.of());
    return new Query(
        new From.Join(SourcePosition.NOWHERE, kind, asOf, from, right, condition.term(), List.of()),
        columns,
        this.condition,
        keys,
        order,
        limit);
  }

  /** Keeps the rows that meet a condition, and any given before. */
  public Query where(Expr condition) {
    return new Query(
        from,
        columns,
        this.condition == null ? condition : this.condition.and(condition),
        keys,
        order,
        limit);
  }

  /** Sets the columns of the result. With aggregates among them, it is grouped by the others. */
  public Query select(Expr... columns) {
    return new Query(from, List.of(columns), condition, keys, order, limit);
  }

  /**
   * Sets the keys to group by, where they are not just the selected columns that are no aggregates.
   */
  public Query groupBy(Expr... keys) {
    return new Query(from, columns, condition, List.of(keys), order, limit);
  }

  /** Sets the order. A key ascends unless it is {@link Expr#descending}, and nulls come last. */
  public Query orderBy(Expr... keys) {
    return new Query(from, columns, condition, this.keys, List.of(keys), limit);
  }

  /** Keeps at most this many rows. A negative number is refused when the query runs. */
  public Query limit(long rows) {
    return new Query(from, columns, condition, keys, order, rows);
  }

  /**
   * Runs the query.
   *
   * @throws DaybookException if it is refused or fails
   */
  public Result run(Store store) {
    return run(store, QueryOptions.defaults());
  }

  /** Runs the query as {@link #run(Store)} does, with options. */
  public Result run(Store store, QueryOptions options) {
    return Sql.run(
        store, options, new Prepared(null, new Statement.Read(toSyntax()), 0), List.of());
  }

  private QuerySyntax toSyntax() {
    Term star = new Term.Star(SourcePosition.NOWHERE, null);
    List<Select.Item> items =
        columns.isEmpty()
            ? List.of(new Select.Item(star, null, "*"))
            : columns.stream().map(Expr::toItem).toList();
    List<Term> groupBy =
        keys.isEmpty() && columns.stream().anyMatch(Expr::isAggregate)
            ? List.of(star)
            : keys.stream().map(Expr::term).toList();
    Select select =
        new Select(
            false, items, from, condition == null ? null : condition.term(), groupBy, null, null);
    return new QuerySyntax(
        List.of(),
        select,
        order.stream().map(Expr::toOrderItem).toList(),
        limit == Long.MAX_VALUE ? null : new Term.Literal(SourcePosition.NOWHERE, limit),
        null);
  }
}
