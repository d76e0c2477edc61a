package dev.daybook.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.Cancellation;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/**
 * What one run of the command talks through. All text is UTF-8.
 *
 * @param in standard input
 * @param out standard output, for results
 * @param err standard error, for notes, progress and errors
 * @param screen what shows {@code out}
 * @param showsProgress whether {@code err} is a terminal
 * @param cancellation cancelled when the process is told to end
 */
public record Console(
    InputStream in,
    OutputStream out,
    PrintStream err,
    Screen screen,
    boolean showsProgress,
    Cancellation cancellation) {

  /**
   * Returns the streams of this process. Java cannot tell which single stream is a terminal, so the
   * launcher says so in two properties.
   */
  @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console with no terminal.
  public static Console ofProcess() {
    String width = System.getProperty("daybook.width");
    boolean launched = width != null;
    boolean terminal = launched ? !width.isEmpty() : System.console() != null;
    return new Console(
        System.in,
        new StandardOutput(),
        new PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.err), true, UTF_8),
        terminal ? Screen.window(Integer.getInteger("daybook.width", 0)) : Screen.NONE,
        launched ? Boolean.getBoolean("daybook.progress") : terminal,
        new Cancellation());
  }

  /** Prints a line of the result, which is already escaped. */
  public void print(String line) throws IOException {
    out.write((line + "\n").getBytes(UTF_8));
    out.flush();
  }

  /** Tells the user something, on standard error. */
  public void note(String text) {
    err.print(ScreenText.escapeLines(text) + "\n");
    err.flush();
  }
}
