package dev.daybook.query.internal.expression.function;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.spelling.Spellings;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** The conversions that SQL makes without being asked. None changes what a value means. */
public final class Coercion {
  private Coercion() {}

  static boolean isTextConstant(Expression expression) {
    return expression instanceof Constant constant && constant.value() instanceof String;
  }

  /** Reads a null or a text constant as a value of the same family as the given type. */
  public static Expression adapt(Expression expression, DataType beside, ZoneId zone) {
    if (Constant.isNull(expression)) {
      return sameFamily(expression.type(), beside) ? expression : new Constant(null, beside);
    }
    if (!(expression instanceof Constant constant && constant.value() instanceof String text)) {
      return expression;
    }
    if (beside.isTemporal()) {
      return Casts.convert(
          expression, Spellings.isBareDate(text) ? DataType.DATE : DataType.TIMESTAMP, zone);
    }
    if (beside.isExact()) {
      BigDecimal number = Spellings.number(text);
      boolean whole = number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE;
      return whole ? Constant.of(number.longValue()) : Constant.of(number);
    }
    return Casts.convert(expression, beside, zone);
  }

  /** Converts expressions to the one type that holds them all. */
  public static List<Expression> unify(List<Expression> expressions, ZoneId zone) {
    DataType type = commonType(expressions, zone);
    List<Expression> converted = new ArrayList<>();
    for (Expression expression : expressions) {
      converted.add(Casts.convert(expression, type, zone));
    }
    return converted;
  }

  public static DataType commonType(List<Expression> expressions, ZoneId zone) {
    Expression firmest = expressions.get(0);
    for (Expression expression : expressions) {
      firmest = firmness(expression) > firmness(firmest) ? expression : firmest;
    }
    DataType common = firmest.type();
    for (Expression expression : expressions) {
      DataType type = adapt(expression, common, zone).type();
      if (!sameFamily(common, type)) {
        throw new DaybookException(
            DaybookException.Kind.BAD_QUERY,
            firmest
                + " is "
                + firmest.type()
                + " and "
                + expression
                + " is "
                + type
                + (firmest instanceof Constant
                    ? advice(type, firmest)
                    : advice(firmest.type(), expression)));
      }
      common = wider(common, type);
    }
    return common;
  }

  /** Checks that an expression is a condition. */
  public static Expression condition(Expression expression) {
    if (Constant.isNull(expression) || isTextConstant(expression)) {
      return Casts.convert(expression, DataType.BOOLEAN, ZoneOffset.UTC);
    }
    if (!expression.type().equals(DataType.BOOLEAN)) {
      throw new DaybookException(
          DaybookException.Kind.BAD_QUERY,
          "A condition is needed here, but " + expression + " is " + expression.type());
    }
    return expression;
  }

  static boolean sameFamily(DataType left, DataType right) {
    return left.equals(right)
        || (left.isNumber() && right.isNumber())
        || (left.isTemporal() && right.isTemporal());
  }

  /** A null takes any type, and a text constant that of whatever is not text. */
  private static int firmness(Expression expression) {
    if (Constant.isNull(expression)) {
      return Constant.isBareNull(expression) ? 0 : 1;
    }
    return isTextConstant(expression) ? 2 : 3;
  }

  /** A bare 2024-03-01 is a subtraction, and CAST would not help with it. */
  private static String advice(DataType wanted, Expression given) {
    if (given instanceof Constant && given.type().isNumber()) {
      if (wanted.isTemporal()) {
        return ". Write a date in single quotes, as in '2024-03-01', or a period as in DURING '2024'.";
      }
      if (wanted.equals(DataType.STRING)) {
        return ". Put the number in single quotes, or convert the text with CAST.";
      }
    }
    if (wanted.isTemporal() != given.type().isTemporal()) {
      return "." + Casts.advice(wanted.isTemporal() ? given.type() : wanted, DataType.DATE);
    }
    return ". Convert one with CAST.";
  }

  private static DataType wider(DataType left, DataType right) {
    if (left.equals(right)) {
      return left;
    }
    if (left.isExact() && right.isExact()) {
      return DataType.decimal(DataType.MAX_DIGITS, Math.max(left.scale(), right.scale()));
    }
    return left.isTemporal() ? DataType.TIMESTAMP : DataType.DOUBLE;
  }
}
