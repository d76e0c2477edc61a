package dev.daybook.query.internal.bind;

import dev.daybook.DataType;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.bind.plan.Plan;
import dev.daybook.query.internal.bind.plan.PreProjection;
import dev.daybook.query.internal.bind.scope.BoundQuery;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.aggregate.AggregateCall;
import dev.daybook.query.internal.expression.aggregate.Aggregation;
import dev.daybook.query.internal.expression.function.Casts;
import dev.daybook.query.internal.expression.function.Coercion;
import dev.daybook.query.internal.expression.function.Functions;
import dev.daybook.query.internal.sql.syntax.Limit;
import dev.daybook.query.internal.sql.syntax.SetOperation;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Binds UNION, EXCEPT and INTERSECT. Each is a UNION ALL whose rows carry the number of their part;
 * those numbers decide which groups of equal rows stay.
 */
final class SetOperations {
  private SetOperations() {}

  static BoundQuery bind(SetOperation operation, List<BoundQuery> written, ZoneId zone) {
    List<BoundQuery> parts = operation.kind().isByName() ? aligned(operation, written) : written;
    List<Symbol> columns = columns(operation, parts, zone);
    Symbol part = new Symbol("part", DataType.INT);
    Plan all = stacked(parts, columns, part, zone);
    Plan rows =
        switch (operation.kind()) {
          case UNION_ALL, UNION_ALL_BY_NAME -> all;
          case UNION, UNION_BY_NAME -> new Plan.Aggregate(all, columns, List.of(), null);

          case EXCEPT ->
              having(
                  all,
                  columns,
                  new Aggregation(Aggregation.Kind.MAX, List.of(DataType.INT), false),
                  part,
                  0);
          case INTERSECT ->
              having(
                  all,
                  columns,
                  new Aggregation(Aggregation.Kind.COUNT, List.of(DataType.INT), true),
                  part,
                  parts.size());
          case EXCEPT_ALL, INTERSECT_ALL ->
              repeated(all, columns, part, parts.size(), operation.kind());
        };
    return new BoundQuery(rows, parts.get(0).names(), List.copyOf(columns));
  }

  /** Gives each part the columns of all, with null for those that it lacks. */
  private static List<BoundQuery> aligned(SetOperation operation, List<BoundQuery> parts) {
    Map<String, String> names = new LinkedHashMap<>();
    parts.forEach(part -> part.names().forEach(name -> names.putIfAbsent(Names.fold(name), name)));
    Limit.COLUMNS.check(names.size(), operation.place());
    Limit.TERMS.check((long) names.size() * parts.size(), operation.place());
    List<BoundQuery> aligned = new ArrayList<>();
    for (BoundQuery part : parts) {
      Map<String, Expression> own = new HashMap<>();
      for (String name : part.names()) {
        if (own.put(Names.fold(name), part.values().get(own.size())) != null) {
          throw operation
              .place()
              .badQuery(
                  "A part of " + operation.kind() + " has two columns named \"" + name + "\"");
        }
      }
      aligned.add(
          new BoundQuery(
              part.input(),
              List.copyOf(names.values()),
              names.keySet().stream().map(name -> own.getOrDefault(name, Constant.NULL)).toList()));
    }
    return aligned;
  }

  private static List<Symbol> columns(SetOperation operation, List<BoundQuery> parts, ZoneId zone) {
    List<String> names = parts.get(0).names();
    for (BoundQuery part : parts) {
      if (part.names().size() != names.size()) {
        throw operation
            .place()
            .badQuery(
                "The parts of "
                    + operation.kind()
                    + " must have as many columns, but one has "
                    + names.size()
                    + " and another "
                    + part.names().size());
      }
    }
    List<Symbol> columns = new ArrayList<>();
    for (String name : names) {
      List<Expression> values =
          parts.stream().map(part -> part.values().get(columns.size())).toList();
      columns.add(
          new Symbol(name, Coercion.commonType(values, zone))
              .withSource(values.stream().allMatch(Constant::isBareNull) ? Constant.NULL : null));
    }
    return columns;
  }

  private static Plan stacked(
      List<BoundQuery> parts, List<Symbol> columns, Symbol number, ZoneId zone) {
    List<Symbol> outputs = new ArrayList<>(columns);
    outputs.add(number);
    List<Plan> inputs = new ArrayList<>();
    for (BoundQuery part : parts) {
      List<Expression> values = new ArrayList<>();
      for (Expression value : part.values()) {
        values.add(Casts.convert(value, columns.get(values.size()).type(), zone));
      }
      values.add(Constant.of(inputs.size()));
      inputs.add(new Plan.Project(part.input(), outputs, values));
    }
    return new Plan.Union(inputs);
  }

  /** Counts the equal rows in each part, and gives as many as those counts leave. */
  private static Plan repeated(
      Plan all, List<Symbol> columns, Symbol part, int parts, SetOperation.Kind kind) {
    PreProjection inputs = new PreProjection();
    List<AggregateCall> calls = new ArrayList<>();
    List<Expression> counts = new ArrayList<>();
    boolean subtracts = kind == SetOperation.Kind.EXCEPT_ALL;
    for (int number = 0; number < (subtracts ? 2 : parts); number++) {
      Symbol count = new Symbol("count of part " + (number + 1), DataType.INT);
      Expression isOfPart =
          Functions.call(subtracts && number > 0 ? ">=" : Call.EQUAL, part, Constant.of(number));
      calls.add(
          new AggregateCall(
              count,
              new Aggregation(Aggregation.Kind.COUNT, List.of(), false),
              List.of(),
              inputs.symbolFor(isOfPart)));
      counts.add(count);
    }
    Symbol left = new Symbol("count", DataType.INT);
    Plan groups = new Plan.Aggregate(inputs.over(all), columns, calls, null);
    return new Plan.Repeat(
        Plan.Project.adding(
            groups,
            Map.of(
                left,
                Functions.call(subtracts ? "-" : "least", counts.toArray(Expression[]::new)))),
        left,
        new Symbol("index", DataType.INT));
  }

  /** Keeps one of the equal rows wherever an aggregate of their parts has the wanted value. */
  private static Plan having(
      Plan all, List<Symbol> columns, Aggregation aggregation, Symbol part, int wanted) {
    Symbol result = new Symbol(aggregation.describe(List.of(part)), DataType.INT);
    return new Plan.Filter(
        new Plan.Aggregate(
            all,
            columns,
            List.of(new AggregateCall(result, aggregation, List.of(part), null)),
            null),
        List.of(Functions.call(Call.EQUAL, result, Constant.of(wanted))));
  }
}
