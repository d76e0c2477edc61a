package dev.daybook.cli.internal.shell;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ScriptTest {
  @Test
  void aSemicolonInQuotesOrCommentsEndsNothing() {
    Script script = new Script("SELECT 'it''s;' \"a;\" -- don't;\n/* ; */; ;SELECT 2; -- done");
    assertThat(script.statements())
        .containsExactly("SELECT 'it''s;' \"a;\" -- don't;\n/* ; */", "SELECT 2");
    assertThat(script.rest()).isEmpty();
  }

  @Test
  void keepsWhatIsNotYetEnded() {
    assertThat(new Script("SELECT 1; SELECT 'a;").rest()).isEqualTo("SELECT 'a;");
    assertThat(new Script("/* open;").rest()).isEqualTo("/* open;");
  }
}
