package dev.daybook.query.internal.expression.evaluate;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.query.internal.expression.Allowance;
import dev.daybook.query.internal.expression.Call;
import dev.daybook.query.internal.expression.Expression;
import dev.daybook.query.internal.expression.Kernel;
import dev.daybook.query.internal.expression.Symbol;
import dev.daybook.query.internal.expression.kernel.Scratch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes expressions so that a large part with several uses is compiled once, and computed at
 * most once for a row. A use in a CASE wants only some rows, and the part might fail for the
 * others. So each use passes the numbers of its rows, and the part remembers the values that it has
 * given.
 */
final class SharedParts {
  private static final int LARGEST_REPEATED = 32;

  /** Past this, expressions are cut into {@link Pieces}. */
  private static final int MOST_NODES_KEPT = 1 << 14;

  /** Pieces keep no vectors but shared parts do, so among pieces more is computed again. */
  private static final int MOST_NODES_REPEATED_IN_PIECES = 512;

  private final Symbol rowNumber = new Symbol("row number", DataType.INT);
  private final List<Symbol> layout;
  private final Allowance allowance;
  private final Map<Expression, Integer> uses = new HashMap<>();
  private final Map<Expression, Expression> standIns = new HashMap<>();
  private final List<Part> parts = new ArrayList<>();
  private final Scratch numbers = new Scratch();
  private final Steps outputs;
  private final @Nullable Pieces pieces;
  private int pieceCount;
  private long partCount;
  private Batch current = new Batch(0);

  SharedParts(List<? extends Expression> expressions, List<Symbol> columns, Allowance whole) {
    layout = new ArrayList<>(columns);
    layout.add(rowNumber);
    long nodes = countUses(expressions);
    allowance = whole.sharedBy(nodes);
    pieces = nodes > MOST_NODES_KEPT ? new Pieces(this::newPiece) : null;
    List<Expression> trees = withStandIns(expressions);
    trees.replaceAll(this::cut);
    for (Expression tree : trees) {
      partCount += tree instanceof Symbol ? 0 : tree.size();
    }
    partCount += pieces == null ? 0 : pieces.peak();
    outputs = new Steps(trees, layout, allowance);
  }

  /** Returns the number of nodes that may hold a vector at once. */
  long partCount() {
    return partCount;
  }

  Vector[] vectors(Batch batch) {
    allowance.cancellation().check();
    int size = batch.size();
    long[] ascending = numbers.longs(size);
    for (int row = 0; row < size; row++) {
      ascending[row] = row;
    }
    current =
        batch.firstColumns(layout.size() - 1).with(Vector.of(DataType.INT, size, ascending, null));
    for (Part part : parts) {
      part.forget();
    }
    return outputs.vectors(current);
  }

  /** Returns the number of nodes, with each large part counted once. */
  private long countUses(List<? extends Expression> expressions) {
    long nodes = 0;
    for (Expression expression : expressions) {
      if (expression.size() <= LARGEST_REPEATED) {
        nodes += expression.size();
      } else if (uses.merge(expression, 1, Integer::sum) == 1) {
        nodes += 1 + countUses(expression.children());
      }
    }
    return nodes;
  }

  private Expression cut(Expression tree) {
    return pieces == null ? tree : pieces.cut(tree);
  }

  private Expression newPiece(Expression tree) {
    Kernel piece =
        (arguments, rows) -> {
          allowance.cancellation().check();
          RowSubset input = new RowSubset(tree, layout);
          int[] wanted = new int[rows];
          Arrays.setAll(wanted, i -> (int) arguments[0].values()[i]);
          return Steps.of(tree, input.layout(), allowance)
              .evaluate(input.of(current, wanted, rows));
        };
    return new Call("piece " + ++pieceCount, List.of(rowNumber), tree.type(), () -> piece);
  }

  private List<Expression> withStandIns(List<? extends Expression> expressions) {
    List<Expression> trees = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      Expression tree =
          expression.size() <= LARGEST_REPEATED ? expression : standIns.get(expression);
      if (tree == null) {
        tree = expression.withChildren(withStandIns(expression.children()));
        long repeated = (uses.getOrDefault(expression, 1) - 1L) * expression.size();
        if (repeated > (pieces == null ? 0 : MOST_NODES_REPEATED_IN_PIECES)) {
          tree = cut(tree);
          Part part = new Part(tree);
          parts.add(part);
          partCount += tree.size();
          tree = new Call("part " + parts.size(), List.of(rowNumber), tree.type(), () -> part);
        }
        standIns.put(expression, tree);
      }
      trees.add(tree);
    }
    return trees;
  }

  /** Gives a part's values for some rows of the current batch. Each call makes a new vector. */
  private final class Part implements Kernel {
    private final DataType type;
    private final RowSubset input;
    private final Evaluator evaluator;

    /** For each row, one more than its place among the values, or 0 if it has none yet. */
    private int[] places = {};

    private @Nullable VectorBuilder values;

    Part(Expression tree) {
      type = tree.type();
      input = new RowSubset(tree, layout);
      evaluator = Steps.of(tree, input.layout(), allowance);
    }

    void forget() {
      values = null;
    }

    @Override
    public Vector apply(Vector[] arguments, int rows) {
      if (values == null) {
        values = new VectorBuilder(type, rows);
        places = new int[current.size()];
      }
      int[] missing = new int[rows];
      int[] wanted = new int[rows];
      int count = 0;
      for (int i = 0; i < rows; i++) {
        int row = (int) arguments[0].values()[i];
        if (places[row] == 0) {
          missing[count++] = row;
          places[row] = values.size() + count;
        }
        wanted[i] = places[row] - 1;
      }
      if (count > 0) {
        values.addAll(evaluator.evaluate(input.of(current, missing, count)));
      }
      return values.build().gather(wanted, rows);
    }
  }
}
