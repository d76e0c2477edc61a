package dev.daybook.query.internal.bind.scope;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.function.Quotients;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A query whose last step is still open: a named value for each row of a plan. */
public record BoundQuery(Plan input, List<String> names, List<Expression> values) {
  public Plan toPlan() {
    List<Symbol> outputs = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      outputs.add(newColumn(i));
    }
    return new Plan.Project(input, outputs, values);
  }

  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      columns.add(new Column(names.get(i), values.get(i).type()));
    }
    return List.copyOf(columns);
  }

  /**
   * A quotient brings its operands along as columns with no name, so that it can be rounded
   * exactly.
   */
  public Relation toRelation() {
    Map<Symbol, Expression> columns = new LinkedHashMap<>();
    Map<Expression, Symbol> operands = new LinkedHashMap<>();
    Set<Symbol> readable = null;
    for (Expression value : values) {
      Expression source = Constant.isBareNull(value) ? Constant.NULL : null;
      Expression fraction = Quotients.fractionOf(value);
      if (fraction != null) {
        readable = readable == null ? new HashSet<>(input.outputs()) : readable;
        // A quotient that was grouped by has left its operands behind.
        source =
            !readable.containsAll(fraction.symbols())
                ? null
                : fraction.withChildren(
                    fraction.children().stream()
                        .<Expression>map(operand -> operands.computeIfAbsent(operand, Symbol::of))
                        .toList());
      }
      columns.put(newColumn(columns.size()).withSource(source), value);
    }
    Scope scope = Scope.of(null, names, List.copyOf(columns.keySet()));
    operands.forEach((operand, column) -> columns.put(column, operand));
    return new Relation(Plan.Project.of(input, columns), scope);
  }

  private Symbol newColumn(int index) {
    Expression value = values.get(index);
    return new Symbol(
        names.get(index),
        value.type(),
        value.type().equals(DataType.TIMESTAMP) ? value.zones() : Set.of());
  }
}
