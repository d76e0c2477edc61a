package dev.daybook.core.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.DataType;
import java.util.Collections;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BatchTest {
  private final Vector numbers =
      Vector.of(DataType.INT, Batch.ROWS, LongStream.range(0, Batch.ROWS).toArray(), null);

  @Test
  void ordinaryRowsAreOnePiece() {
    Batch batch = new Batch(Batch.ROWS, numbers, repeated(200));
    assertThat(batch.piece(0, batch.pieceRows())).isSameAs(batch);
  }

  @Test
  void longAndWideRowsComeInPiecesOfFourMegabytes() {
    assertThat(new Batch(Batch.ROWS, repeated(5 << 20)).pieceRows()).isEqualTo(1);
    Vector[] wide = Collections.nCopies(1024, numbers).toArray(Vector[]::new);
    assertThat(new Batch(Batch.ROWS, wide).pieceRows()).isEqualTo(512);

    Batch batch = new Batch(Batch.ROWS, numbers, repeated(40_000));
    assertThat(batch.pieceRows()).isEqualTo(104);
    Batch last = batch.piece(4056, 104);
    assertThat(last.size()).isEqualTo(40);
    assertThat(last.column(0).get(39)).isEqualTo(4095L);
  }

  @Test
  void textsOfALargeDictionaryAreReadBesideNullRowsOfAnyCode() {
    int texts = 10_000;
    int[] starts = IntStream.range(0, texts).toArray();
    int[] ends = IntStream.range(0, texts).map(code -> Math.min(code + 1, texts - 1)).toArray();
    byte[] bytes = "x".repeat(texts - 1).getBytes(UTF_8);
    long[] codes = {7, -1, texts, Long.MAX_VALUE, texts - 1};
    boolean[] nulls = {false, true, true, true, false};
    Dictionary dictionary = new Dictionary(bytes, starts, ends, texts, false, new Object());
    Vector vector = Vector.ofText(codes.length, codes, nulls, dictionary);

    assertThat(IntStream.range(0, codes.length).mapToObj(vector::get))
        .containsExactly("x", null, null, null, "");
  }

  /** Returns one text in every row, which takes little room until the rows are copied. */
  private static Vector repeated(int bytes) {
    Dictionary text = Dictionary.borrowed(new byte[bytes], new int[1], new int[] {bytes}, 1);
    return Vector.ofText(Batch.ROWS, new long[Batch.ROWS], null, text);
  }
}
