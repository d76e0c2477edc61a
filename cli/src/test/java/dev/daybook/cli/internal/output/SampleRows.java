package dev.daybook.cli.internal.output;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;
import dev.daybook.core.work.WorkerPool;
import dev.daybook.query.contract.output.Rows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds results for tests. */
public final class SampleRows {
  private SampleRows() {}

  /** Takes names like {@code a,b} and the values row after row. Types follow the values. */
  public static Rows of(String names, Object... values) {
    String[] split = names.split(",", -1);
    int size = values.length / split.length;
    List<Column> columns = new ArrayList<>();
    Vector[] vectors = new Vector[split.length];
    for (int column = 0; column < split.length; column++) {
      List<Object> own = new ArrayList<>();
      for (int row = 0; row < size; row++) {
        own.add(values[row * split.length + column]);
      }
      DataType type =
          own.stream()
              .filter(Objects::nonNull)
              .findFirst()
              .map(SampleRows::type)
              .orElse(DataType.INT);
      VectorBuilder builder = new VectorBuilder(type, size);
      own.forEach(
          value -> builder.add(value instanceof Integer number ? Long.valueOf(number) : value));
      columns.add(new Column(split[column], type));
      vectors[column] = builder.build();
    }
    Deque<Batch> batches = new ArrayDeque<>();
    for (int from = 0; from < size; from += 300) {
      batches.add(new Batch(size, vectors).slice(from, Math.min(size, from + 300)));
    }
    return new Rows(columns, batches::poll, new WorkerPool(1));
  }

  private static DataType type(Object value) {
    if (value instanceof BigDecimal decimal) {
      return DataType.decimal(DataType.MAX_DIGITS, decimal.scale());
    }
    return Map.of(
            Integer.class,
            DataType.INT,
            Long.class,
            DataType.INT,
            Double.class,
            DataType.DOUBLE,
            Boolean.class,
            DataType.BOOLEAN,
            String.class,
            DataType.STRING,
            LocalDate.class,
            DataType.DATE,
            LocalDateTime.class,
            DataType.TIMESTAMP)
        .get(value.getClass());
  }
}
