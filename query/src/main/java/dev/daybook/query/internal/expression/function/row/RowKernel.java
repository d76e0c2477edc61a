package dev.daybook.query.internal.expression.function.row;

import dev.daybook.DataType;
import dev.daybook.DaybookException;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.TooMuchText;
import dev.daybook.query.internal.expression.evaluate.Evaluator;
import dev.daybook.query.internal.expression.kernel.OncePerValue;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Computes a function on decoded values, a row at a time. A null argument gives null. */
public final class RowKernel implements Kernel {
  /** The function, which returns what {@link VectorBuilder#add(Object)} takes. */
  public interface Body {
    @Nullable Object apply(Values values);
  }

  private final String name;
  private final DataType type;
  private final Body body;
  private final Values values;

  private RowKernel(String name, DataType type, Body body, int argumentCount) {
    this.name = name;
    this.type = type;
    this.body = body;
    this.values = new Values(argumentCount);
  }

  public static Expression call(String name, List<Expression> arguments, DataType type, Body body) {
    return oncePerValue(
        name, arguments, type, () -> new RowKernel(name, type, body, arguments.size()));
  }

  /** Returns a call that runs once for each distinct set of arguments, where they are few. */
  public static Expression oncePerValue(
      String name, List<Expression> arguments, DataType type, Supplier<Kernel> kernels) {
    int[] varying =
        IntStream.range(0, arguments.size())
            .filter(i -> !(arguments.get(i) instanceof Constant))
            .toArray();
    Supplier<Kernel> remembering =
        switch (varying.length) {
          case 0 -> kernels;
          case 1 -> () -> new OncePerValue(kernels.get(), varying[0]);
          default -> () -> new OncePerCombination(kernels.get(), arguments, varying, type);
        };
    return Evaluator.fold(new Call(name, arguments, type, remembering));
  }

  @Override
  public Vector apply(Vector[] arguments, int rows) {
    VectorBuilder results = new VectorBuilder(type, rows);
    long mostBytes = TooMuchText.KERNEL_BYTES + TooMuchText.bytesOf(arguments);
    try {
      for (int row = 0; row < rows; row++) {
        if (type.kind() == DataType.Kind.STRING && results.usedBytes() > mostBytes) {
          throw new TooMuchText();
        }
        results.add(values.moveTo(arguments, row) ? body.apply(values) : null);
      }
    } catch (ArithmeticException | DateTimeException e) {
      throw new DaybookException(
          DaybookException.Kind.BAD_VALUE, name + " of " + values + " is out of range", e);
    } catch (StackOverflowError e) {
      // A regular expression within its limits fits Java's usual stack, but a host may give less.
      throw new DaybookException(
          DaybookException.Kind.LIMIT,
          name + " needs more stack than this thread has. Shorten its pattern, or raise -Xss.");
    }
    return results.build();
  }
}
