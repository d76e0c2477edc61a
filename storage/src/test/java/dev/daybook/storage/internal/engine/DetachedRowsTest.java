package dev.daybook.storage.internal.engine;

import static dev.daybook.storage.RandomRows.EVERY_TYPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.Cancellation;
import dev.daybook.storage.Commit;
import dev.daybook.storage.RandomRows;
import dev.daybook.storage.Store;
import dev.daybook.storage.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetachedRowsTest {
  @TempDir Path directory;
  private final RandomRows random = new RandomRows(8);

  private byte[] writeElsewhere(List<List<Object>> rows) {
    try (Store executor = Store.open(directory)) {
      DetachedRows writer =
          executor.unwrap(StoreEngine.class).newDetachedRows("t", EVERY_TYPE, new Cancellation());
      Tables.write(writer, EVERY_TYPE, rows);
      return writer.receipt();
    }
  }

  @Test
  void adoptedRowsAppearOnceAndOthersAreRemoved() {
    List<List<Object>> first = random.next(EVERY_TYPE, 100);
    List<List<Object>> second = random.next(EVERY_TYPE, 100);
    try (Store driver = Store.open(directory)) {
      StoreEngine engine = driver.unwrap(StoreEngine.class);
      byte[] speculative;
      try (StoreTransaction transaction = engine.begin("t", new Cancellation())) {
        transaction.define(EVERY_TYPE);
        byte[] receipt = writeElsewhere(first);
        speculative = writeElsewhere(first);
        transaction.adopt(receipt);
        transaction.adopt(receipt);
        transaction.adopt(writeElsewhere(List.of()));
        transaction.adopt(writeElsewhere(second));
        assertThat(driver.tables()).isEmpty();
        transaction.commit("job", List.of());
      }
      assertThat(Tables.read(engine, "t"))
          .isEqualTo(
              Tables.byDay(EVERY_TYPE, Stream.concat(first.stream(), second.stream()).toList()));
      assertThat(driver.history("t")).extracting(Commit::rowsAdded).containsExactly(200L);
      try (StoreTransaction late = engine.begin("t", new Cancellation())) {
        assertThatThrownBy(() -> late.adopt(speculative)).hasMessageContaining("is missing");
      }
    }
  }
}
