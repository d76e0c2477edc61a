package dev.daybook.query.internal.expression.function;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.calendar.CalendarSource;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** The arguments of one call while it is bound, with the means to check and convert them. */
record Arguments(String name, List<Expression> all, Surroundings surroundings) {
  Clock clock() {
    return surroundings.clock();
  }

  ZoneId zone() {
    return clock().getZone();
  }

  CalendarSource calendar() {
    return surroundings.calendar();
  }

  int size() {
    return all.size();
  }

  Expression get(int index) {
    return all.get(index);
  }

  /** Converts an argument to a type. A timestamp serves for a date. */
  Expression as(int index, DataType wanted) {
    Expression argument = get(index);
    DataType given = argument.type();
    if (wanted.isTemporal()) {
      return Casts.convert(temporal(index), wanted, zone());
    }
    boolean converts =
        given.equals(wanted)
            || Constant.isNull(argument)
            || (wanted.equals(DataType.DOUBLE) && given.isNumber())
            || (wanted.equals(DataType.INT) && given.isExact() && given.scale() == 0)
            || Coercion.isTextConstant(argument);
    if (!converts) {
      throw mismatch(index, wanted);
    }
    return Casts.convert(argument, wanted, zone());
  }

  /** Converts each argument to the type in its place. */
  List<Expression> allAs(DataType... types) {
    List<Expression> converted = new ArrayList<>();
    for (int i = 0; i < size(); i++) {
      converted.add(as(i, types[i]));
    }
    return converted;
  }

  Expression temporal(int index) {
    Expression argument;
    try {
      argument = Coercion.adapt(get(index), DataType.DATE, zone());
    } catch (DaybookException e) {
      throw new DaybookException(
          e.kind(), e.getMessage() + "." + Casts.advice(DataType.STRING, DataType.DATE), e);
    }
    if (!argument.type().isTemporal()) {
      throw mismatch(index, DataType.DATE);
    }
    return argument;
  }

  Expression number(int index) {
    Expression argument = Coercion.adapt(get(index), DataType.INT, zone());
    if (!argument.type().isNumber()) {
      throw mismatch(index, DataType.DOUBLE);
    }
    return argument;
  }

  /** Returns the value of an argument that decides the type or the meaning of the call. */
  Object constant(int index, DataType type) {
    if (get(index) instanceof Constant
        && as(index, type) instanceof Constant constant
        && constant.value() != null) {
      return constant.value();
    }
    throw new DaybookException(
        DaybookException.Kind.BAD_QUERY,
        "Argument " + (index + 1) + " of " + name + " must be a constant " + type);
  }

  String word(int index) {
    return (String) constant(index, DataType.STRING);
  }

  private DaybookException mismatch(int index, DataType wanted) {
    DataType given = get(index).type();
    String words =
        wanted.isTemporal()
            ? "a date or a timestamp"
            : wanted.equals(DataType.DOUBLE) ? "a number" : wanted.toString();
    return new DaybookException(
        DaybookException.Kind.BAD_QUERY,
        name
            + " takes "
            + words
            + ", but "
            + get(index)
            + " is "
            + given
            + "."
            + Casts.advice(given, wanted));
  }
}
