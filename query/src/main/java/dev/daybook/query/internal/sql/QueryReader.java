package dev.daybook.query.internal.sql;

import dev.daybook.core.value.Names;
import dev.daybook.query.internal.sql.SqlParser.DescriptionContext;
import dev.daybook.query.internal.sql.SqlParser.ExpressionContext;
import dev.daybook.query.internal.sql.SqlParser.FromContext;
import dev.daybook.query.internal.sql.SqlParser.GroupByContext;
import dev.daybook.query.internal.sql.SqlParser.GroupingContext;
import dev.daybook.query.internal.sql.SqlParser.ItemContext;
import dev.daybook.query.internal.sql.SqlParser.ItemsContext;
import dev.daybook.query.internal.sql.SqlParser.NameContext;
import dev.daybook.query.internal.sql.SqlParser.NamedQueryContext;
import dev.daybook.query.internal.sql.SqlParser.NamesContext;
import dev.daybook.query.internal.sql.SqlParser.NestedContext;
import dev.daybook.query.internal.sql.SqlParser.QueryContext;
import dev.daybook.query.internal.sql.SqlParser.QueryPartContext;
import dev.daybook.query.internal.sql.SqlParser.RowContext;
import dev.daybook.query.internal.sql.SqlParser.SelectContext;
import dev.daybook.query.internal.sql.SqlParser.SelectListContext;
import dev.daybook.query.internal.sql.SqlParser.SliceContext;
import dev.daybook.query.internal.sql.SqlParser.TableNameContext;
import dev.daybook.query.internal.sql.SqlParser.TablesContext;
import dev.daybook.query.internal.sql.syntax.Description;
import dev.daybook.query.internal.sql.syntax.From;
import dev.daybook.query.internal.sql.syntax.OrderItem;
import dev.daybook.query.internal.sql.syntax.Over;
import dev.daybook.query.internal.sql.syntax.QueryPart;
import dev.daybook.query.internal.sql.syntax.QuerySyntax;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.query.internal.sql.syntax.ValueRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a query into syntax. */
final class QueryReader {
  private final SqlText text;
  private final TermReader terms;
  private final FromReader tables;

  QueryReader(SqlText text) {
    this.text = text;
    terms = new TermReader(text, this::nested);
    tables = new FromReader(text, this);
  }

  TermReader terms() {
    return terms;
  }

  From.Table table(TableNameContext name) {
    if (name.getChildCount() > 1) {
      Tokens.checkSchema(name.start, text);
    }
    return new From.Table(text.place(name.start), Tokens.name(name));
  }

  /** Returns a table that is only read, which may be one of {@code information_schema}. */
  From named(TableNameContext name, @Nullable String snapshot) {
    SourcePosition place = text.place(name.start);
    if (name.getChildCount() > 1
        && snapshot == null
        && Names.match(Tokens.text(name.start), "information_schema")) {
      return new From.Aliased(
          place,
          new From.Nested(
              QuerySyntax.of(new Description.InformationSchema(place, Tokens.name(name)))),
          Tokens.name(name),
          List.of());
    }
    return new From.Table(place, table(name).name(), snapshot);
  }

  Term.Name column(NameContext name) {
    return new Term.Name(text.place(name.start), null, Tokens.name(name));
  }

  List<Term.Name> columns(@Nullable NamesContext names) {
    return names == null ? List.of() : names.name().stream().map(this::column).toList();
  }

  @Nullable From from(@Nullable FromContext from) {
    return tables(from == null ? null : from.tables());
  }

  @Nullable From tables(@Nullable TablesContext list) {
    return tables.from(list);
  }

  QuerySyntax query(QueryContext query) {
    List<QuerySyntax.Named> with = new ArrayList<>();
    for (NamedQueryContext named : query.namedQuery()) {
      with.add(
          new QuerySyntax.Named(
              text.place(named.start),
              Tokens.name(named.name()),
              Tokens.names(named.names()),
              nested(named.nested())));
    }
    // The windows of the last SELECT stay known for the ORDER BY.
    Map<String, Over> outer = terms.windows().named();
    List<QueryPart> parts = new ArrayList<>();
    for (QueryPartContext part : query.queryPart()) {
      parts.add(part(part));
    }
    List<OrderItem> order =
        query.everything == null
            ? terms.order(query.sortKeys())
            : List.of(
                new OrderItem(
                    new Term.Star(text.place(query.everything), null),
                    query.direction().DESC() != null,
                    query.direction().FIRST() != null,
                    false));
    terms.windows().restore(outer);
    return new QuerySyntax(
        with,
        SetOperators.apply(query.setOperator(), parts, text),
        order,
        slice(query, false),
        slice(query, true));
  }

  QuerySyntax nested(NestedContext nested) {
    return nested.query() != null ? query(nested.query()) : description(nested.description());
  }

  QuerySyntax description(DescriptionContext written) {
    SourcePosition place = text.place(written.start);
    if (written.SHOW() != null && written.tableName() != null) {
      String word = Names.fold(written.tableName().getText());
      if (word.equals("tables")) {
        return QuerySyntax.of(new Description.Tables());
      } else if (word.equals("calendar")) {
        return QuerySyntax.of(new Description.Calendar());
      }
    }
    From source =
        written.query() != null
            ? new From.Nested(query(written.query()))
            : written.tableName() != null
                ? named(written.tableName(), null)
                : tables.file(written.stop);
    return QuerySyntax.of(
        written.SUMMARIZE() != null
            ? new Description.Summary(place, source)
            : new Description.Columns(place, source));
  }

  List<Select.Item> items(ItemsContext written) {
    List<Select.Item> items = new ArrayList<>();
    for (ItemContext item : written.item()) {
      items.add(item(item));
    }
    return items;
  }

  /** Returns the number of rows to skip, or else the number to give. */
  private @Nullable Term slice(QueryContext query, boolean skipped) {
    SliceContext found = null;
    for (SliceContext slice : query.slice()) {
      if ((slice.OFFSET() != null) == skipped) {
        if (found != null) {
          throw text.place(slice.start)
              .badQuery("A query takes one OFFSET, and one LIMIT or FETCH");
        }
        found = slice;
      }
    }
    if (found == null || found.ALL() != null) {
      return null;
    }
    return found.sum() == null
        ? new Term.Literal(text.place(found.start), 1L)
        : terms.sum(found.sum());
  }

  private QueryPart part(QueryPartContext part) {
    if (part.select() != null) {
      return select(part.select());
    } else if (part.nested() != null) {
      return nested(part.nested());
    } else if (part.values() != null) {
      List<Term.Tuple> rows = new ArrayList<>();
      for (RowContext row : part.values().row()) {
        rows.add(new Term.Tuple(text.place(row.start), terms.row(row)));
      }
      return new ValueRows(rows);
    }
    return part.pivot() != null ? tables.pivot(part.pivot()) : tables.unpivot(part.unpivot());
  }

  private Select select(SelectContext select) {
    terms.windows().define(select.namedWindow());
    SelectListContext list = select.selectList();
    return new Select(
        list != null && list.DISTINCT() != null && list.row() == null,
        list == null || list.row() == null ? List.of() : terms.row(list.row()),
        list == null ? Select.all(text.place(select.start), null).items() : items(list.items()),
        from(select.from()),
        terms.optional(select.where),
        groupBy(select.groupBy()),
        terms.optional(select.having),
        terms.optional(select.qualify));
  }

  private Select.Item item(ItemContext item) {
    if (item.star() != null) {
      return new Select.Item(terms.star(item.star()), null, "*");
    }
    ExpressionContext expression = item.expression();
    String written =
        item.start
            .getInputStream()
            .getText(Interval.of(item.start.getStartIndex(), expression.stop.getStopIndex()));
    return new Select.Item(
        terms.expression(expression),
        item.alias() == null ? null : Tokens.name(item.alias()),
        written);
  }

  private List<Term> groupBy(@Nullable GroupByContext groupBy) {
    if (groupBy == null) {
      return List.of();
    }
    if (groupBy.ALL() != null) {
      return List.of(new Term.Star(text.place(groupBy.stop), null));
    }
    List<Term> keys = new ArrayList<>();
    for (GroupingContext key : groupBy.grouping()) {
      keys.add(
          key.row() == null
              ? terms.expression(key.expression())
              : new Term.Call(text.place(key.start), "grouping sets", terms.row(key.row())));
    }
    return keys;
  }
}
