package dev.daybook.storage.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoreCacheTest {
  private final CacheBudget budget = new CacheBudget(100);
  private final StoreCache first = new StoreCache(100, budget);
  private final StoreCache second = new StoreCache(100, budget);

  private static void keep(StoreCache cache, String key, long bytes) {
    assertThat(cache.get(key, () -> bytes, Long::longValue)).isEqualTo(bytes);
  }

  @Test
  void storesShareNoKeyAndTheOneUsedLongestAgoMakesRoom() {
    keep(first, "a", 30);
    keep(first, "b", 30);
    keep(second, "a", 40);
    keep(second, "b", 20);
    assertThat(first.find("a")).isNull();
    assertThat(first.find("b")).isNotNull();
    assertThat(budget.used).isEqualTo(90);
  }

  @Test
  void anEntryThatAReaderDependsOnStaysCountedUntilTheReaderIsDone() {
    boolean[] isRead = {true};
    CacheEntry entry =
        new CacheEntry() {
          @Override
          boolean isPinned() {
            return isRead[0];
          }
        };
    first.add("column", entry, 60);
    Stream.of("a", "b").forEach(key -> keep(second, key, 30));
    assertThat(entry.resident).isTrue();
    assertThat(budget.used).isEqualTo(90);
    isRead[0] = false;
    keep(second, "c", 30);
    assertThat(entry.resident).isFalse();
  }

  @Test
  void aStoreKeepsToItsOwnLimitToo() {
    StoreCache small = new StoreCache(20, budget);
    keep(first, "a", 50);
    Stream.of("a", "b", "c").forEach(key -> keep(small, key, 10));
    assertThat(small.find("a")).isNull();
    assertThat(budget.used).isEqualTo(70);
  }

  @Test
  void aValueIsCountedAsItGrowsAndAClosedStoreHoldsNothing() {
    first.get("text", StringBuilder::new, StringBuilder::length).append("12345");
    first.get("text", StringBuilder::new, StringBuilder::length);
    assertThat(budget.used).isEqualTo(5);
    first.close();
    keep(first, "late", 1);
    assertThat(budget.used).isZero();
    assertThat(budget.caches).containsExactly(second);
  }
}
