package dev.daybook.cli;

import static dev.daybook.cli.Installation.CHECKOUT;
import static dev.daybook.cli.Installation.HOME;
import static dev.daybook.cli.Installation.JAVA;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the manual's examples, and compares what they print with what it shows. */
@DisabledOnOs(OS.WINDOWS)
class ManualIT {
  private static final Pattern JAVA_EXAMPLE =
      Pattern.compile("(?s)```java\n(.*?)```\\s+```text\n(.*?)```");

  /** The spark module runs this page's Java, as the jdbc module does for embedding.md. */
  private static final String SPARK_PAGE = "docs/spark-and-parquet.md";

  /** An example with no imports of its own is given these, and an empty store. */
  private static final String SURROUNDINGS =
"""
import dev.daybook.loader.*;
import dev.daybook.storage.*;
import java.nio.file.*;
import java.time.*;

try (Store store = Store.open(Path.of("empty"))) { %s }
""";

  @TempDir Path directory;

  @BeforeEach
  void imitateTheArchive() {
    // A link to bin lets all the pages share one archive of classes.
    String script = "ln -s '%1$s/bin' . && cp -R '%1$s/daybook' '%1$s/example' .".formatted(HOME);
    assertThat(Installation.run(directory, script)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "README.md",
        "cli/src/main/archive/README.md",
        "docs/command-line.md",
        "docs/reports.md",
        "docs/sql.md",
        "docs/functions.md",
        "docs/calendar.md",
        "docs/loading.md",
        "docs/reloading.md",
        "docs/workbooks-and-folders.md",
        "docs/feeds.md",
        "docs/sync.md",
        SPARK_PAGE
      })
  void examplesPrintWhatThePageShows(String page) throws IOException {
    List<String> steps =
        blocks(page, "console").stream()
            .flatMap(block -> Pattern.compile("(?m)^\\$ ").splitAsStream(block).skip(1))
            .toList();
    assertThat(steps).isNotEmpty();
    for (String step : steps) {
      int end = endOfCommand(step);
      String command = step.substring(0, end);
      assertThat(withoutMeasures(Installation.run(directory, command)))
          .as(command)
          .isEqualTo(withoutMeasures(step.substring(end + 1)));
    }
    if (!page.equals(SPARK_PAGE)) {
      checkJava(page);
    }
  }

  @Test
  void theExampleProjectPrintsWhatItsPageShows() throws IOException {
    Path source = CHECKOUT.resolve("example/src/main/java/example/SalesReport.java");
    assertThat(runJava(directory.resolve("example"), source))
        .isEqualTo(blocks("example/README.md", "text").get(0));
  }

  /** Runs each Java example beside the files that the page's commands wrote. */
  private void checkJava(String page) throws IOException {
    List<MatchResult> examples =
        JAVA_EXAMPLE.matcher(Files.readString(CHECKOUT.resolve(page))).results().toList();
    assertThat(examples).as("examples that show their output").hasSameSizeAs(blocks(page, "java"));
    for (MatchResult example : examples) {
      String code =
          example.group(1).startsWith("import")
              ? example.group(1)
              : SURROUNDINGS.formatted(example.group(1));
      int body = code.indexOf("\n\n");
      Path source =
          Files.writeString(
              directory.resolve("Example.java"),
              code.substring(0, body)
                  + "class Example { public static void main(String[] arguments) {"
                  + code.substring(body)
                  + "}}");
      assertThat(runJava(directory, source)).as(code).isEqualTo(example.group(2));
    }
  }

  /** Leaves out the warning about Unsafe that Java 24 and later print. */
  private static String runJava(Path directory, Path source) {
    String command =
        "'%s' $JAVA_OPTS -cp '%s' '%s'".formatted(JAVA, HOME.resolve("lib/daybook.jar"), source);
    return Installation.run(directory, command).replaceAll("(?m)^WARNING: .*\n", "");
  }

  private static List<String> blocks(String page, String language) throws IOException {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$")
        .matcher(Files.readString(CHECKOUT.resolve(page)))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** A command goes on past the end of a line inside double quotes, or after a backslash. */
  private static int endOfCommand(String step) {
    boolean quoted = false;
    int end = 0;
    for (; quoted || step.charAt(end) != '\n'; end++) {
      switch (step.charAt(end)) {
        case '"' -> quoted = !quoted;
        case '\\' -> end++;
        default -> {}
      }
    }
    return end;
  }

  /** Times, speeds, encodings and sizes vary, and with them the width of a table's columns. */
  private static String withoutMeasures(String output) {
    return output
        .replaceAll("[0-9][0-9.,]* (ms|s|rows/s|[kMG]?B)\\b", "MEASURE")
        .replaceAll("(?m)^(\\w+ +(int|date|string|decimal\\S+))  .*[0-9]$", "$1 STORAGE")
        .replaceAll("[0-9-]{10} [0-9:]{8}", "TIME")
        .replaceAll("([ ─])\\1+", "$1")
        .replaceAll("(?m)^ | $", "")
        .strip();
  }
}
