package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.DaybookException;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Case;
import dev.daybook.query.internal.expression.Constant;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.InSet;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.Logical;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.TooMuchText;
import dev.daybook.query.internal.expression.kernel.Connective;
import dev.daybook.query.internal.expression.kernel.Membership;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Expressions as a list of steps, each of which computes one distinct part for a whole batch. */
final class Steps {
  private final List<Evaluator> steps = new ArrayList<>(2);
  private final Allowance allowance;
  private final int[] outputs;
  private final Vector[] results;

  Steps(List<? extends Expression> expressions, List<Symbol> layout, Allowance allowance) {
    this.allowance = allowance;
    outputs = stepsFor(expressions, layout, new HashMap<>());
    results = new Vector[steps.size()];
  }

  /** Like {@link Evaluator#of}, for an expression that is known to need no {@link Slices}. */
  static Evaluator of(Expression expression, List<Symbol> layout, Allowance allowance) {
    if (expression instanceof Symbol symbol) {
      int column = layout.indexOf(symbol);
      if (column < 0) {
        throw new IllegalArgumentException(symbol + " is not among " + layout);
      }
      return batch -> batch.column(column);
    } else if (expression instanceof Constant constant) {
      return new ConstantEvaluator(constant);
    } else if (expression instanceof Case choice) {
      return new CaseEvaluator(choice, layout, allowance);
    } else if (expression instanceof Expression.Unplanned) {
      throw new DaybookException(
          DaybookException.Kind.UNSUPPORTED,
          "A subquery that reads the row is not supported in this place");
    }
    Steps steps = new Steps(List.of(expression), layout, allowance);
    return batch -> steps.vectors(batch)[0];
  }

  Vector[] vectors(Batch batch) {
    try {
      return atOnce(batch);
    } catch (TooMuchText e) {
      return inSlices(batch);
    }
  }

  private Vector[] atOnce(Batch batch) {
    long textBytes = 0;
    for (int step = 0; step < results.length; step++) {
      if (textBytes > allowance.textBytes() && textBytes > mostTextBytes(batch)) {
        throw new TooMuchText();
      }
      Vector result = steps.get(step).evaluate(batch);
      results[step] = result;
      if (result.isText()) {
        textBytes +=
            Math.min(
                result.dictionary().bytes().length,
                (long) batch.size() * result.dictionary().meanLength());
      }
    }
    return resultsOf(outputs);
  }

  /** Takes as few rows at a time as their texts demand, so that only the outputs must fit whole. */
  private Vector[] inSlices(Batch batch) {
    VectorBuilder[] whole = new VectorBuilder[outputs.length];
    for (int from = 0, rows = batch.size() / 2; from < batch.size(); ) {
      if (rows == 0) {
        throw allowance.tooMuchText();
      }
      try {
        Vector[] slice = atOnce(batch.slice(from, Math.min(batch.size(), from + rows)));
        append(slice, whole, mostTextBytes(batch));
        from += rows;
      } catch (TooMuchText e) {
        rows /= 2;
      }
    }
    return Arrays.stream(whole).map(VectorBuilder::build).toArray(Vector[]::new);
  }

  private void append(Vector[] slice, VectorBuilder[] whole, long mostBytes) {
    long bytes = 0;
    for (int i = 0; i < whole.length; i++) {
      whole[i] = whole[i] == null ? new VectorBuilder(slice[i].type(), 0) : whole[i];
      for (int row = 0; row < slice[i].size(); row++) {
        whole[i].add(slice[i], row);
        if (bytes + whole[i].usedBytes() > mostBytes) {
          throw allowance.tooMuchText();
        }
      }
      bytes += whole[i].usedBytes();
    }
  }

  /** Long stored texts may always be copied a few times. */
  private long mostTextBytes(Batch batch) {
    return allowance.textBytes() + 4 * TooMuchText.bytesOf(batch.columns());
  }

  private Vector[] resultsOf(int[] wanted) {
    Vector[] vectors = new Vector[wanted.length];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = results[wanted[i]];
    }
    return vectors;
  }

  private int[] stepsFor(
      List<? extends Expression> expressions,
      List<Symbol> layout,
      Map<Expression, Integer> numbers) {
    int[] found = new int[expressions.size()];
    for (int i = 0; i < found.length; i++) {
      Expression expression = expressions.get(i);
      Integer number = numbers.get(expression);
      if (number == null) {
        Evaluator step = newStep(expression, layout, numbers);
        number = steps.size();
        steps.add(step);
        numbers.put(expression, number);
      }
      found[i] = number;
    }
    return found;
  }

  private Evaluator newStep(
      Expression expression, List<Symbol> layout, Map<Expression, Integer> numbers) {
    Kernel kernel;
    if (expression instanceof Call call) {
      kernel = call.kernels().get();
    } else if (expression instanceof InSet inSet) {
      kernel = new Membership(inSet.set());
    } else if (expression instanceof Logical logical) {
      kernel = new Connective(logical.isAnd());
    } else {
      // A CASE computes its parts for some rows only, so they are no steps of this list.
      return of(expression, layout, allowance);
    }
    kernel.rememberAtMost(allowance.memoBytes());
    int[] inputs = stepsFor(expression.children(), layout, numbers);
    return batch -> kernel.apply(resultsOf(inputs), batch.size());
  }
}
