package dev.daybook.cli.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.cli.internal.terminal.StandardOutput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommandsTest {
  @TempDir Path directory;

  static List<String> names() {
    return Commands.NAMES;
  }

  @ParameterizedTest
  @MethodSource("names")
  void everyHelpHasExamplesThatParse(String name) {
    String help = Outcome.of(name, "--help").succeeded().out();
    assertThat(help).startsWith("Usage: daybook " + name).doesNotContain("%%");
    assertThat(Outcome.of("help", name).out()).isEqualTo(help);
    assertThat(Outcome.of("--help").out()).contains("\n  " + name + " ");

    List<String> examples = help.substring(help.indexOf("Examples:\n")).lines().skip(1).toList();
    assertThat(examples).isNotEmpty().allMatch(line -> line.startsWith("  daybook " + name));
    for (String example : examples) {
      List<String> words =
          Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+")
              .matcher(example.replaceFirst(" < .*", ""))
              .results()
              .map(word -> word.group())
              .skip(2)
              .toList();
      assertThat(Commands.named(name).syntax().parse(words).has("--help")).isFalse();
    }
  }

  @Test
  void wrongUsageExitsWithTwo() {
    Outcome.of().failed(2, "Usage: daybook", "load");
    Outcome.of("qeury").failed(2, "Did you mean \"query\"");
    Outcome.of("query", directory).failed(2, "SQL", "daybook query --help");
    Outcome.of("query", directory, "SELECT", "1").failed(2, "needs quotes");
    Outcome.of("query", directory, "SELECT 1", "--fromat=csv").failed(2, "\"--format\"");
    Outcome.of("query", directory, "SELECT 1", "--format", "xml").failed(2, "table, csv");
    Outcome.of("query", "", "SELECT 1").failed(2, "STORE is empty");
  }

  @Test
  void checksThreadsAndMemory() {
    Outcome.of("query", directory, "SELECT 1", "--threads", "1", "--memory", "1.5MB").succeeded();
    Outcome.of("query", directory, "SELECT 1", "--threads", "0").failed(2, "--threads");
    Outcome.of("query", directory, "SELECT 1", "--memory", "lots").failed(2, "512m");
    Outcome.of("query", directory, "SELECT 1", "--memory", "512").failed(2, "1m or more");
    Outcome.of("query", directory, "SELECT 1", "--memory", "900t").failed(2, "-Xmx");
  }

  @Test
  void showsAStackTraceOnlyWhenAsked() {
    Outcome.of("query", directory, "SELECT nope").failed(1, "nope");
    assertThat(Outcome.of("verify", directory.resolve("\033[2J"), "--debug").err())
        .contains("    at ", "\\u001b[2J")
        .doesNotContain("\033");
  }

  @Test
  void aClosedPipeEndsQuietly() {
    OutputStream closed =
        new OutputStream() {
          @Override
          public void write(int oneByte) throws IOException {
            throw new StandardOutput.ClosedPipeException();
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(Outcome.run("", closed, err, false, "query", directory, "SELECT 1")).isZero();
    assertThat(err.size()).isZero();
  }

  @Test
  void theDemoAnswersFourQuestions() {
    Outcome demo = Outcome.of("demo", "--rows", "5000").succeeded();
    assertThat(demo.err()).contains("5,000 rows");
    assertThat(demo.out().lines().filter(line -> line.contains("(first run: "))).hasSize(4);
    assertThat(demo.out()).contains("24 rows in ", "\n4 rows in ");
  }
}
