package dev.daybook.query.internal.sql;

import dev.daybook.core.value.Names;
import dev.daybook.query.internal.sql.SqlParser.*;
import dev.daybook.query.internal.sql.SqlParser.AliasContext;
import dev.daybook.query.internal.sql.SqlParser.AssignmentsContext;
import dev.daybook.query.internal.sql.SqlParser.ColumnNameContext;
import dev.daybook.query.internal.sql.SqlParser.CopyContext;
import dev.daybook.query.internal.sql.SqlParser.CopyToContext;
import dev.daybook.query.internal.sql.SqlParser.DeleteContext;
import dev.daybook.query.internal.sql.SqlParser.DescribeContext;
import dev.daybook.query.internal.sql.SqlParser.ExpressionContext;
import dev.daybook.query.internal.sql.SqlParser.InsertContext;
import dev.daybook.query.internal.sql.SqlParser.OnConflictContext;
import dev.daybook.query.internal.sql.SqlParser.QueryContext;
import dev.daybook.query.internal.sql.SqlParser.ReadContext;
import dev.daybook.query.internal.sql.SqlParser.ReturningContext;
import dev.daybook.query.internal.sql.SqlParser.StatementContext;
import dev.daybook.query.internal.sql.SqlParser.TableNameContext;
import dev.daybook.query.internal.sql.SqlParser.TruncateContext;
import dev.daybook.query.internal.sql.SqlParser.UpdateContext;
import dev.daybook.query.internal.sql.syntax.From;
import dev.daybook.query.internal.sql.syntax.QuerySyntax;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.query.internal.sql.syntax.ValueRows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a statement into syntax. */
final class StatementReader {
  private final SqlText text;
  private final QueryReader queries;
  private final TermReader terms;

  StatementReader(SqlText text) {
    this.text = text;
    queries = new QueryReader(text);
    terms = queries.terms();
  }

  Statement statement(StatementContext statement) {
    if (statement instanceof ReadContext read) {
      Statement.Read query =
          new Statement.Read(
              queries.query(read.query()),
              read.PLAN() != null
                  ? Statement.Explain.PLAN
                  : read.EXPLAIN() != null ? Statement.Explain.RUN : Statement.Explain.NONE);
      return read.locking() == null ? query : new Statement.Locking(query);
    }
    if (statement instanceof DescribeContext describe) {
      return new Statement.Read(queries.description(describe.description()));
    }
    if (statement instanceof CopyToContext copy) {
      return copyTo(copy);
    }
    if (statement instanceof InsertContext insert) {
      return returning(insert(insert), insert.returning());
    }
    if (statement instanceof UpdateContext update) {
      Statement.Target target =
          target(
              update.tableName(), update.alias(), queries.from(update.from()), update.expression());
      return returning(
          new Statement.Update(target, assignments(update.assignments(), target.alias())),
          update.returning());
    }
    if (statement instanceof DeleteContext delete) {
      From others = queries.tables(delete.tables());
      return returning(
          new Statement.Delete(
              target(delete.tableName(), delete.alias(), others, delete.expression()), false),
          delete.returning());
    }
    if (statement instanceof TruncateContext truncate) {
      return new Statement.Delete(target(truncate.tableName(), null, null, null), true);
    }
    return statement instanceof CopyContext copy
        ? new Statement.Copy(
            queries.table(copy.tableName()),
            Tokens.text(copy.STRING().getSymbol()),
            Tokens.options(copy.optionList(), text))
        : new DefinitionReader(text, queries).statement(statement);
  }

  private Statement.Target target(
      TableNameContext table,
      @Nullable AliasContext alias,
      @Nullable From others,
      @Nullable ExpressionContext where) {
    return new Statement.Target(
        queries.table(table),
        Tokens.name(alias == null ? table : alias),
        others,
        terms.optional(where));
  }

  private Statement returning(Statement.RowChange change, @Nullable ReturningContext clause) {
    return clause == null
        ? change
        : new Statement.Returning(change, queries.items(clause.items()), false);
  }

  private Statement.Insert insert(InsertContext insert) {
    From.Table table = queries.table(insert.tableName());
    QuerySyntax query = insert.query() == null ? null : queries.query(insert.query());
    List<Term.Tuple> rows =
        query == null
            ? List.of(new Term.Tuple(text.place(insert.stop), List.of()))
            : listedRows(insert.query(), query);
    OnConflictContext conflict = insert.onConflict();
    return new Statement.Insert(
        table,
        queries.columns(insert.names()),
        rows,
        rows.isEmpty() ? query : null,
        conflict == null
            ? null
            : new Statement.OnConflict(
                text.place(conflict.start),
                queries.columns(conflict.names()),
                conflict.assignments() == null
                    ? List.of()
                    : assignments(conflict.assignments(), table.name()),
                terms.optional(conflict.expression())));
  }

  /**
   * Returns the rows of a query that is nothing but VALUES, whose terms each meet their column's
   * type.
   */
  private static List<Term.Tuple> listedRows(QueryContext written, QuerySyntax query) {
    return written.getChildCount() == 1 && query.body() instanceof ValueRows values
        ? values.rows()
        : List.of();
  }

  private List<Statement.Assignment> assignments(AssignmentsContext set, String table) {
    List<ExpressionContext> values = set.expression();
    List<Statement.Assignment> assignments = new ArrayList<>();
    for (ColumnNameContext written : set.columnName()) {
      Term.Name column = terms.column(written);
      if (column.table() != null && !Names.match(column.table(), table)) {
        throw column.place().badQuery("SET can change only the columns of \"" + table + "\"");
      }
      assignments.add(
          new Statement.Assignment(
              new Term.Name(column.place(), null, column.name()),
              terms.expression(values.get(assignments.size()))));
    }
    return assignments;
  }

  private Statement copyTo(CopyToContext copy) {
    QuerySyntax query;
    if (copy.nested() != null) {
      query = queries.nested(copy.nested());
    } else {
      From table = queries.named(copy.tableName(), null);
      List<Select.Item> items =
          queries.columns(copy.names()).stream()
              .map(column -> new Select.Item(column, null, column.name()))
              .toList();
      query =
          QuerySyntax.of(
              items.isEmpty()
                  ? Select.all(text.place(copy.start), table)
                  : Select.of(items, table));
    }
    return new Statement.CopyTo(
        query, terms.literal(copy.file), Tokens.options(copy.optionList(), text));
  }
}
