package dev.daybook.bench.measure;

import dev.daybook.bench.data.Question;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks that two connections give a question the same answer. */
public final class Answers {
  /** For an average, which at least one engine gives as a double. */
  private static final double TOLERANCE = 1e-6;

  private Answers() {}

  public static void requireEqual(Question question, Connection left, Connection right)
      throws SQLException {
    List<List<@Nullable Object>> ours = answer(question, left);
    List<List<@Nullable Object>> theirs = answer(question, right);
    if (ours.size() != theirs.size()) {
      throw new IllegalStateException(
          question.name() + " gives " + ours.size() + " rows against " + theirs.size());
    }
    for (int row = 0; row < ours.size(); row++) {
      for (int column = 0; column < ours.get(row).size(); column++) {
        if (!same(ours.get(row).get(column), theirs.get(row).get(column))) {
          throw new IllegalStateException(
              question.name() + " gives " + ours.get(row) + " against " + theirs.get(row));
        }
      }
    }
  }

  private static List<List<@Nullable Object>> answer(Question question, Connection connection)
      throws SQLException {
    List<List<@Nullable Object>> rows = new Fetcher().rows(connection, question.sql());
    return question.isOrdered()
        ? rows
        : rows.stream()
            .map(row -> Map.entry(row.toString(), row))
            .sorted(Map.Entry.comparingByKey())
            .map(Map.Entry::getValue)
            .toList();
  }

  private static boolean same(@Nullable Object left, @Nullable Object right) {
    if (left instanceof Number a && right instanceof Number b) {
      return (a instanceof Double || b instanceof Double)
          ? Math.abs(a.doubleValue() - b.doubleValue()) <= TOLERANCE
          : new BigDecimal(a.toString()).compareTo(new BigDecimal(b.toString())) == 0;
    }
    return Objects.equals(left, right);
  }
}
