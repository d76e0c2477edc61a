package dev.daybook.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.Cancellation;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.cli.internal.terminal.Screen;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;

/** What one run of the command, inside this JVM, ended with. */
public record Outcome(int status, String out, String err) {
  public static Outcome of(Object... arguments) {
    return withInput("", arguments);
  }

  public static Outcome withInput(String input, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = run(input, out, err, false, arguments);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  static int run(
      String input,
      OutputStream out,
      OutputStream err,
      boolean showsProgress,
      Object... arguments) {
    Console console =
        new Console(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            out,
            new PrintStream(err, true, UTF_8),
            Screen.NONE,
            showsProgress,
            false,
            new Cancellation());
    return Commands.run(Stream.of(arguments).map(Object::toString).toList(), console);
  }

  public Outcome succeeded() {
    assertThat(status).as(err).isZero();
    return this;
  }

  /** Checks the status and the message, and that nothing went to standard output. */
  public void failed(int expected, String... words) {
    assertThat(status).as(err).isEqualTo(expected);
    assertThat(err).contains(words).doesNotContain("at dev.daybook.");
    assertThat(out).isEmpty();
  }
}
