package dev.daybook.query.internal.expression.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Vector;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExtremeTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void passesOverValuesJustWhenNoGroupCouldChange(boolean greatest) {
    Extreme extreme = new Extreme(DataType.INT, greatest);
    extreme.reserve(3);
    long sign = greatest ? 1 : -1;
    extreme.add(new int[] {0, 1}, new Batch(2, values(5 * sign, 7 * sign)));

    assertThat(extreme.isUnmovedBy(values(0, 5 * sign), 0, 2)).isTrue();
    assertThat(extreme.isUnmovedBy(values(0, 6 * sign), 0, 2)).isFalse();
    assertThat(extreme.isUnmovedBy(values(0, 6 * sign), 1, 2)).isTrue();
    assertThat(extreme.isUnmovedBy(values(0, 0), 1, 3)).as("with an empty group").isFalse();
  }

  @ParameterizedTest
  @CsvSource({"false, 50", "true, 50", "false, 9000", "true, 9000"})
  void agreesWithAMapForFewGroupsAndForMany(boolean greatest, int groupCount) {
    SplittableRandom random = new SplittableRandom(groupCount);
    long[] edges = {Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE + 1, Long.MAX_VALUE - 1, 0, -1};
    Extreme extreme = new Extreme(DataType.INT, greatest);
    extreme.reserve(groupCount);
    Map<Integer, Long> expected = new HashMap<>();
    for (int batch = 0; batch < 6; batch++) {
      int[] groups = random.ints(Batch.ROWS, 1, groupCount).toArray();
      long[] values = random.longs(Batch.ROWS).toArray();
      // A batch that holds the very least or greatest long takes another path.
      int firstEdge = batch % 3 == 1 ? 0 : 2;
      for (int row = 0; row < Batch.ROWS; row++) {
        values[row] = row % 3 == 0 ? edges[random.nextInt(firstEdge, edges.length)] : values[row];
        expected.merge(groups[row], values[row], greatest ? Math::max : Math::min);
      }
      extreme.add(groups, new Batch(Batch.ROWS, values(values)));
    }

    Vector results = extreme.finish(groupCount);
    for (int group = 0; group < groupCount; group++) {
      assertThat(results.get(group)).isEqualTo(expected.get(group));
    }
  }

  private static Vector values(long... values) {
    return Vector.of(DataType.INT, values.length, values, null).bounded();
  }
}
