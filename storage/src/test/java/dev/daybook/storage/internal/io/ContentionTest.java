package dev.daybook.storage.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ContentionTest {
  private int attempts;

  private int deniedTwice() throws IOException {
    if (++attempts <= 2) {
      throw new AccessDeniedException("manifest");
    }
    return attempts;
  }

  @Test
  void aPassingDenialIsWaitedOut() throws IOException {
    assertThat(new Contention(Duration.ofMinutes(1)).outlast(this::deniedTwice)).isEqualTo(3);
  }

  @Test
  void aDenialThatOutlastsThePatienceIsThrown() {
    assertThatThrownBy(() -> new Contention(Duration.ZERO).outlast(this::deniedTwice))
        .isInstanceOf(AccessDeniedException.class);
  }
}
