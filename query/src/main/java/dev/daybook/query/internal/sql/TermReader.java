package dev.daybook.query.internal.sql;

import dev.daybook.core.value.Names;
import dev.daybook.query.internal.sql.SqlParser.*;
import dev.daybook.query.internal.sql.SqlParser.CallContext;
import dev.daybook.query.internal.sql.SqlParser.CaseContext;
import dev.daybook.query.internal.sql.SqlParser.CastContext;
import dev.daybook.query.internal.sql.SqlParser.ColumnContext;
import dev.daybook.query.internal.sql.SqlParser.ColumnNameContext;
import dev.daybook.query.internal.sql.SqlParser.ComparisonContext;
import dev.daybook.query.internal.sql.SqlParser.ConcatenationContext;
import dev.daybook.query.internal.sql.SqlParser.ExpressionContext;
import dev.daybook.query.internal.sql.SqlParser.ExpressionsContext;
import dev.daybook.query.internal.sql.SqlParser.InContext;
import dev.daybook.query.internal.sql.SqlParser.IntervalContext;
import dev.daybook.query.internal.sql.SqlParser.IsContext;
import dev.daybook.query.internal.sql.SqlParser.LiteralContext;
import dev.daybook.query.internal.sql.SqlParser.MatchContext;
import dev.daybook.query.internal.sql.SqlParser.NameContext;
import dev.daybook.query.internal.sql.SqlParser.NegationContext;
import dev.daybook.query.internal.sql.SqlParser.NestedContext;
import dev.daybook.query.internal.sql.SqlParser.ParenthesesContext;
import dev.daybook.query.internal.sql.SqlParser.PositionContext;
import dev.daybook.query.internal.sql.SqlParser.PrimaryContext;
import dev.daybook.query.internal.sql.SqlParser.ProductContext;
import dev.daybook.query.internal.sql.SqlParser.RowContext;
import dev.daybook.query.internal.sql.SqlParser.SignedContext;
import dev.daybook.query.internal.sql.SqlParser.SimilarContext;
import dev.daybook.query.internal.sql.SqlParser.SortKeyContext;
import dev.daybook.query.internal.sql.SqlParser.SortKeysContext;
import dev.daybook.query.internal.sql.SqlParser.StarChangeContext;
import dev.daybook.query.internal.sql.SqlParser.StarChangesContext;
import dev.daybook.query.internal.sql.SqlParser.StarContext;
import dev.daybook.query.internal.sql.SqlParser.SubqueryContext;
import dev.daybook.query.internal.sql.SqlParser.SumContext;
import dev.daybook.query.internal.sql.SqlParser.TestContext;
import dev.daybook.query.internal.sql.SqlParser.TypeContext;
import dev.daybook.query.internal.sql.SqlParser.TypedLiteralContext;
import dev.daybook.query.internal.sql.SqlParser.ZoneContext;
import dev.daybook.query.internal.sql.syntax.OrderItem;
import dev.daybook.query.internal.sql.syntax.QuerySyntax;
import dev.daybook.query.internal.sql.syntax.SourcePosition;
import dev.daybook.query.internal.sql.syntax.Term;
import dev.daybook.query.internal.sql.syntax.TypeName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of an expression into a term. */
final class TermReader {
  private final SqlText text;
  private final Function<NestedContext, QuerySyntax> queries;
  private final CallReader calls;
  private final WindowReader windows;

  TermReader(SqlText text, Function<NestedContext, QuerySyntax> queries) {
    this.text = text;
    this.queries = queries;
    calls = new CallReader(text, this);
    windows = new WindowReader(text, this);
  }

  WindowReader windows() {
    return windows;
  }

  Term.Name column(ColumnNameContext column) {
    SourcePosition place = text.place(column.start);
    if (column.getChildCount() == 1) {
      return new Term.Name(place, null, Tokens.name(column));
    }
    List<NameContext> parts = column.name();
    if (parts.size() > 3) {
      throw place.badQuery("Put a name that has dots in double quotes");
    } else if (parts.size() == 3 && !Names.match(Tokens.text(column.start), "information_schema")) {
      Tokens.checkSchema(column.start, text);
    }
    return new Term.Name(place, Tokens.name(parts.get(parts.size() - 2)), Tokens.name(column));
  }

  Term.Star star(StarContext star) {
    List<Term.Star.Change> changes = new ArrayList<>();
    for (StarChangesContext list : star.starChanges()) {
      for (StarChangeContext change : list.starChange()) {
        Term value = expression(change.expression());
        String name = Tokens.name(change.name());
        if (list.equals(star.replaced)) {
          changes.add(
              new Term.Star.Change(
                  new Term.Name(text.place(change.stop), null, name), value, null));
        } else if (value instanceof Term.Name column) {
          changes.add(new Term.Star.Change(column, column, name));
        } else {
          throw value.place().badQuery("RENAME takes a column. REPLACE gives one a new value.");
        }
      }
    }
    return new Term.Star(
        text.place(star.start),
        star.table == null ? null : Tokens.name(star.table),
        each(star.columnName(), this::column),
        changes);
  }

  @Nullable Term optional(@Nullable ExpressionContext expression) {
    return expression == null ? null : expression(expression);
  }

  List<Term> all(@Nullable ExpressionsContext list) {
    return list == null ? List.of() : each(list.expression(), this::expression);
  }

  List<Term> row(RowContext row) {
    return each(row.expression(), this::expression);
  }

  List<OrderItem> order(@Nullable SortKeysContext keys) {
    return keys == null ? List.of() : each(keys.sortKey(), this::orderItem);
  }

  TypeName type(TypeContext type) {
    List<Integer> sizes = new ArrayList<>();
    for (TerminalNode size : type.NUMBER()) {
      if (!size.getText().matches("\\d{1,9}")) {
        throw text.place(size.getSymbol()).badQuery("A type's size is a whole number");
      }
      sizes.add(Integer.valueOf(size.getText()));
    }
    return new TypeName(
        text.place(type.start),
        typeName(type.start, type.zone()) + (type.VARYING() == null ? "" : " varying"),
        sizes);
  }

  private static String typeName(Token first, @Nullable ZoneContext zone) {
    return Names.fold(
        zone == null
            ? first.getText()
            : first.getText() + " " + zone.start.getText() + " time zone");
  }

  Term expression(ExpressionContext expression) {
    if (expression.term != null) {
      return expression.term;
    }
    return connect(
        "or",
        each(
            expression.conjunction(), and -> connect("and", each(and.negation(), this::negation))));
  }

  Term sum(SumContext sum) {
    return chain(sum.operators, each(sum.product(), this::product));
  }

  /** A power binds tighter than the other operators of a product. */
  Term product(ProductContext product) {
    if (product.term != null) {
      return product.term;
    }
    List<Term> operands = each(product.signed(), this::signed);
    if (product.operators.isEmpty()) {
      return operands.get(0);
    }
    List<Token> operators = new ArrayList<>();
    List<Term> factors = new ArrayList<>(operands.subList(0, 1));
    for (int i = 0; i < product.operators.size(); i++) {
      Token operator = product.operators.get(i);
      Term factor = operands.get(i + 1);
      if (operator.getText().equals("^") || operator.getText().equals("**")) {
        factor =
            new Term.Call(
                text.place(operator), "power", List.of(factors.remove(factors.size() - 1), factor));
      } else {
        operators.add(operator);
      }
      factors.add(factor);
    }
    return chain(operators, factors);
  }

  OrderItem orderItem(SortKeyContext key) {
    return new OrderItem(
        expression(key.expression()),
        key.direction().DESC() != null,
        key.direction().FIRST() != null,
        key.FILL() != null,
        key.first == null ? null : concatenation(key.first),
        key.last == null ? null : concatenation(key.last));
  }

  private static Term connect(String connective, List<Term> terms) {
    return terms.size() == 1
        ? terms.get(0)
        : new Term.Call(terms.get(0).place(), connective, terms);
  }

  private Term chain(List<Token> operators, List<Term> operands) {
    Term term = operands.get(0);
    for (int i = 0; i < operators.size(); i++) {
      term =
          new Term.Call(
              text.place(operators.get(i)),
              operators.get(i).getText(),
              List.of(term, operands.get(i + 1)));
    }
    return term;
  }

  Term negation(NegationContext negation) {
    if (negation.term != null) {
      return negation.term;
    }
    Term term =
        tested(concatenation(negation.concatenation()), new ArrayDeque<>(negation.test()), 0);
    for (TerminalNode not : negation.NOT()) {
      term = new Term.Call(text.place(not.getSymbol()), "not", List.of(term));
    }
    return term;
  }

  /** Applies the next tests for as long as they bind tighter than some. */
  private Term tested(Term operand, Queue<TestContext> tests, int looser) {
    Term term = operand;
    while (!tests.isEmpty() && tightness(tests.element()) > looser) {
      TestContext test = tests.remove();
      term = test(term, test, tests);
      if (test.getToken(SqlParser.NOT, 0) != null) {
        term = new Term.Call(term.place(), "not", List.of(term));
      }
    }
    return term;
  }

  private static int tightness(TestContext test) {
    return test instanceof IsContext ? 1 : test instanceof ComparisonContext ? 2 : 3;
  }

  private Term test(Term operand, TestContext test, Queue<TestContext> later) {
    SourcePosition place = text.place(test.start);
    List<Term> arguments = new ArrayList<>(List.of(operand));
    for (ConcatenationContext argument : test.getRuleContexts(ConcatenationContext.class)) {
      arguments.add(tested(concatenation(argument), later, tightness(test)));
    }
    if (test instanceof ComparisonContext comparison) {
      String operator = comparison.operator.getText().replace("==", "=").replace("!=", "<>");
      return comparison.nested() == null
          ? new Term.Call(place, operator, arguments)
          : new Term.Quantified(
              place,
              operand,
              operator,
              comparison.ALL() != null,
              queries.apply(comparison.nested()));
    }
    if (test instanceof InContext in) {
      arguments.addAll(in.row() == null ? List.of() : row(in.row()));
      return in.nested() == null
          ? new Term.Call(place, "in", arguments)
          : new Term.Quantified(place, operand, "=", false, queries.apply(in.nested()));
    }
    if (test instanceof MatchContext match) {
      if (match.STRING() != null) {
        arguments.add(literal(match.STRING().getSymbol()));
      }
      return new Term.Call(place, Names.fold(match.operator.getText()), arguments);
    }
    if (test instanceof SimilarContext similar) {
      Term matches =
          new Term.Call(
              place, similar.SIMILAR() == null ? "regexp_matches" : "regexp_full_match", arguments);
      return similar.negated == null ? matches : new Term.Call(place, "not", List.of(matches));
    }
    if (test instanceof IsContext is) {
      return new Term.Call(
          place,
          is.DISTINCT() != null ? "is distinct from" : "is " + Names.fold(is.stop.getText()),
          arguments);
    }
    return new Term.Call(place, "between", arguments);
  }

  Term concatenation(ConcatenationContext concatenation) {
    return chain(concatenation.operators, each(concatenation.sum(), this::sum));
  }

  private Term signed(SignedContext signed) {
    Term term = primary(signed.primary());
    for (TypeContext type : signed.type()) {
      term = new Term.Cast(term.place(), term, type(type), false);
    }
    for (Token sign : signed.signs) {
      if (sign.getText().equals("-")) {
        term = new Term.Call(text.place(sign), "negate", List.of(term));
      }
    }
    return term;
  }

  private Term primary(PrimaryContext primary) {
    SourcePosition place = text.place(primary.start);
    if (primary instanceof ColumnContext column) {
      return column(column.columnName());
    }
    if (primary instanceof CallContext call) {
      return calls.call(place, call);
    }
    if (primary instanceof LiteralContext literal) {
      return literal(literal.value);
    }
    if (primary instanceof TypedLiteralContext typed) {
      return new Term.Cast(
          place,
          literal(typed.stop),
          new TypeName(place, typeName(typed.start, typed.zone()), List.of()),
          false);
    }
    if (primary instanceof IntervalContext interval) {
      return interval(place, interval);
    }
    if (primary instanceof CaseContext choice) {
      return new Term.Case(
          place,
          optional(choice.operand),
          each(choice.whens, this::expression),
          each(choice.thens, this::expression),
          optional(choice.otherwise));
    }
    if (primary instanceof CastContext cast) {
      return new Term.Cast(
          place, expression(cast.expression()), type(cast.type()), cast.TRY_CAST() != null);
    }
    if (primary instanceof PositionContext position) {
      return new Term.Call(
          place, "strpos", List.of(concatenation(position.whole), concatenation(position.part)));
    }
    if (primary instanceof SubqueryContext subquery) {
      QuerySyntax query = queries.apply(subquery.nested());
      return subquery.EXISTS() == null
          ? new Term.Subquery(place, query)
          : new Term.Exists(place, query);
    }
    List<Term> terms = all(((ParenthesesContext) primary).expressions());
    return terms.size() == 1 ? terms.get(0) : new Term.Tuple(place, terms);
  }

  Term literal(Token token) {
    SourcePosition place = text.place(token);
    return switch (token.getType()) {
      case SqlParser.PARAMETER -> new Term.Parameter(place, text.parameterIndex(token));
      case SqlParser.NUMBER -> new Term.Literal(place, Tokens.number(token.getText()));
      case SqlParser.STRING -> new Term.Literal(place, Tokens.text(token));
      case SqlParser.NULL -> new Term.Literal(place, null);
      default -> new Term.Literal(place, token.getType() == SqlParser.TRUE);
    };
  }

  private Term interval(SourcePosition place, IntervalContext interval) {
    Term amount =
        interval.expression() != null
            ? expression(interval.expression())
            : literal(interval.amount);
    if (interval.minus != null) {
      amount = new Term.Call(place, "negate", List.of(amount));
    }
    return new Term.Interval(
        place, amount, interval.UNIT() == null ? null : interval.UNIT().getText());
  }

  /** A loop, since a stream would spend ten frames of stack on each level of nesting. */
  private static <C extends ParserRuleContext, T> List<T> each(
      List<C> contexts, Function<C, T> read) {
    List<T> results = new ArrayList<>(contexts.size());
    for (C context : contexts) {
      results.add(read.apply(context));
    }
    return results;
  }
}
