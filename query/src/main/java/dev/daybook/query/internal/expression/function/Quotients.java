package dev.daybook.query.internal.expression.function;

import dev.daybook.DataType;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.arithmetic.DoubleArithmetic;
import dev.daybook.query.internal.expression.arithmetic.Formula;
import dev.daybook.query.internal.expression.arithmetic.Formula.Operator;
import dev.daybook.query.internal.expression.arithmetic.RoundedFraction;
import dev.daybook.query.internal.expression.evaluate.Evaluator;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rounds a quotient of exact numbers without the double that it would otherwise be. It reads the
 * arithmetic around the division back to its exact operands, and has that done in fractions.
 */
public final class Quotients {
  /** Enough for 100 operands, and the operators between them. */
  private static final int MOST_PARTS = 200;

  /** The kernels of arithmetic on doubles. An operand that the query itself casts is not exact. */
  record Written(DoubleArithmetic.Operation operation, boolean isLeftExact, boolean isRightExact)
      implements Supplier<Kernel> {
    @Override
    public Kernel get() {
      return new DoubleArithmetic(operation);
    }
  }

  /** The kernels of a rounded quotient, with the double that it does without. */
  record Rounding(
      Expression quotient, Formula formula, int places, RoundingMode mode, DataType type)
      implements Supplier<Kernel> {
    @Override
    public Kernel get() {
      return new RoundedFraction(formula, places, mode, type);
    }
  }

  /** Stands for the kernels of a {@link Symbol#source}, which is read and never computed. */
  private record Fraction(Formula formula) implements Supplier<Kernel> {
    @Override
    public Kernel get() {
      throw new IllegalStateException("A fraction is only rounded");
    }
  }

  private final List<Expression> operands = new ArrayList<>();
  private final List<Expression> columns = new ArrayList<>();
  private int parts;
  private boolean divides;

  private Quotients() {}

  /** Returns a decimal, or null if the value is no such quotient. */
  static @Nullable Expression round(Expression value, int places, RoundingMode mode) {
    Quotients reader = new Quotients();
    Formula formula = reader.quotient(value);
    if (formula == null) {
      return null;
    }
    // It must be seen to read the columns that the query names, as well as their operands.
    reader.operands.addAll(reader.columns);
    // A call is known by its name and arguments alone.
    Collections.addAll(reader.operands, Constant.of(formula.toString()), Constant.of(places));
    DataType type = DataType.decimal(DataType.MAX_DIGITS, Math.max(0, places));
    return Evaluator.fold(
        new Call(
            name(mode), reader.operands, type, new Rounding(value, formula, places, mode, type)));
  }

  /** Returns a value as a call of its exact operands, or null if it is no quotient of such. */
  public static @Nullable Expression fractionOf(Expression value) {
    Quotients reader = new Quotients();
    Formula formula = value.holdsSubquery() ? null : reader.quotient(value);
    return formula == null
        ? null
        : new Call(formula.toString(), reader.operands, DataType.DOUBLE, new Fraction(formula));
  }

  /**
   * Puts an expression in terms of the keys of a grouping. A quotient that is itself a key has lost
   * its operands, so its digits are rounded.
   */
  public static Expression byKeys(Expression value, Map<Expression, Symbol> keys) {
    return value.replace(
        part -> {
          Symbol key = part instanceof Constant ? null : keys.get(part);
          if (key == null
              && part instanceof Call call
              && call.kernels() instanceof Rounding rounding
              && holdsDoubleKey(rounding.quotient, keys)) {
            return Arithmetic.roundDigits(
                call.name(),
                byKeys(rounding.quotient, keys),
                rounding.places,
                rounding.mode,
                rounding.type);
          }
          return key;
        });
  }

  private static boolean holdsDoubleKey(Expression value, Map<Expression, Symbol> keys) {
    return value.type().equals(DataType.DOUBLE)
        && !(value instanceof Constant)
        && (keys.containsKey(value)
            || value.children().stream().anyMatch(child -> holdsDoubleKey(child, keys)));
  }

  private @Nullable Formula quotient(Expression value) {
    Formula formula =
        value.type().equals(DataType.DOUBLE) ? read(value, UnaryOperator.identity()) : null;
    return divides ? formula : null;
  }

  private static String name(RoundingMode mode) {
    return "round_" + Names.fold(mode.name());
  }

  /** The guard makes an operand null in the rows that do not take its branch of a CASE. */
  private @Nullable Formula read(Expression value, UnaryOperator<Expression> guard) {
    if (++parts > MOST_PARTS) {
      return null;
    } else if (value.type().isExact()) {
      operands.add(guard.apply(value));
      return new Formula.Operand(operands.size() - 1);
    }
    Expression written = unfolded(value);
    if (written instanceof Call call && call.kernels() instanceof Fraction fraction) {
      divides = true;
      columns.add(value);
      return read(fraction.formula, call.arguments(), guard);
    } else if (written instanceof Case choice) {
      return branches(choice.children(), guard);
    } else if (written instanceof Call call
        && call.kernels() instanceof Written step
        && step.operation != DoubleArithmetic.Operation.REMAINDER) {
      divides |= step.operation == DoubleArithmetic.Operation.DIVIDE;
      Expression left = call.arguments().get(0);
      Expression right = call.arguments().get(1);
      return step(
          Operator.valueOf(step.operation.name()),
          step.isLeftExact ? converted(left, guard) : read(left, guard),
          step.isRightExact ? converted(right, guard) : read(right, guard));
    } else if (written instanceof Call call
        && (call.name().equals("greatest") || call.name().equals("least"))) {
      Formula extreme = converted(call.arguments().get(0), guard);
      for (Expression other : call.arguments().subList(1, call.arguments().size())) {
        extreme =
            step(
                call.name().equals("least") ? Operator.LEAST : Operator.GREATEST,
                extreme,
                converted(other, guard));
      }
      return extreme;
    }
    return null;
  }

  private @Nullable Formula read(
      Formula formula, List<Expression> arguments, UnaryOperator<Expression> guard) {
    return formula instanceof Formula.Step step
        ? step(
            step.operator(),
            read(step.left(), arguments, guard),
            read(step.right(), arguments, guard))
        : read(arguments.get(((Formula.Operand) formula).index()), guard);
  }

  /** All branches but one are null, so that one is the greatest. */
  private @Nullable Formula branches(List<Expression> children, UnaryOperator<Expression> guard) {
    Formula chosen = null;
    for (int at = 0; at < children.size(); at += 2) {
      int taken = Math.min(at + 1, children.size() - 1);
      Formula branch =
          converted(children.get(taken), operand -> guard.apply(only(children, taken, operand)));
      chosen = at == 0 ? branch : step(Operator.GREATEST, chosen, branch);
    }
    return chosen;
  }

  /** Returns a CASE that gives an operand in place of one result, and null for the others. */
  private static Expression only(List<Expression> children, int taken, Expression operand) {
    Constant nothing = new Constant(null, operand.type());
    List<Expression> guarded = new ArrayList<>(children.subList(0, taken + 1));
    for (int result = 1; result < taken; result += 2) {
      guarded.set(result, nothing);
    }
    guarded.set(taken, operand);
    if (taken < children.size() - 1) {
      guarded.add(nothing);
    }
    return Evaluator.fold(new Case(guarded));
  }

  /** Reads a value that may have been made a double only to match another. */
  private @Nullable Formula converted(Expression value, UnaryOperator<Expression> guard) {
    Expression written = unfolded(value);
    return read(
        Constant.isNull(written)
            ? Constant.NULL
            : Objects.requireNonNullElse(Call.operandOf(Call.CAST, written), value),
        guard);
  }

  private static Expression unfolded(Expression value) {
    return Objects.requireNonNullElse(
        value instanceof Constant constant
            ? constant.source()
            : value instanceof Symbol column ? column.source() : null,
        value);
  }

  private static @Nullable Formula step(
      Operator operator, @Nullable Formula left, @Nullable Formula right) {
    return left == null || right == null ? null : new Formula.Step(operator, left, right);
  }
}
