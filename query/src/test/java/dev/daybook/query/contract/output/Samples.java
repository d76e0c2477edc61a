package dev.daybook.query.contract.output;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.core.work.WorkerPool;
import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.IntStream;

/** Builds results of one batch. */
final class Samples {
  private Samples() {}

  static Rows texts(String name, Object... values) {
    return rows(name, List.of(DataType.STRING), values);
  }

  /** Takes names like {@code a,b}, their types, and the values row after row. */
  static Rows rows(String names, List<DataType> types, Object... values) {
    int width = types.size();
    List<VectorBuilder> builders = types.stream().map(type -> new VectorBuilder(type, 0)).toList();
    for (int at = 0; at < values.length; at++) {
      builders.get(at % width).add(values[at]);
    }
    Vector[] vectors = builders.stream().map(VectorBuilder::build).toArray(Vector[]::new);
    return new Rows(
        IntStream.range(0, width)
            .mapToObj(at -> new Column(names.split(",", -1)[at], types.get(at)))
            .toList(),
        new ArrayDeque<>(List.of(new Batch(values.length / width, vectors)))::poll,
        new WorkerPool(1));
  }
}
