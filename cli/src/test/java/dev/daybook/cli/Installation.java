package dev.daybook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/** The release archive, unpacked once, and a shell that has its command on the path. */
final class Installation {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  private static final Path ARCHIVE = Path.of(System.getProperty("archive"));
  private static final Path SCRATCH = ARCHIVE.resolveSibling("installed");

  /** The archive's top directory. */
  static final Path HOME = unpack();

  static {
    // Tests run side by side, and each would otherwise archive the classes for itself.
    run(HOME, "daybook --version");
  }

  private Installation() {}

  /** Runs a script, and returns what it wrote to standard output and standard error. */
  static String run(Path directory, String script) {
    ProcessBuilder shell = new ProcessBuilder("sh").directory(directory.toFile());
    Map<String, String> environment = shell.environment();
    environment.keySet().removeIf(name -> name.matches("DAYBOOK_.*|.*JAVA.*OPT.*|LC_.*|LANG"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    environment.put("XDG_CACHE_HOME", SCRATCH.resolve("cache").toString());
    environment.put("PATH", HOME.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    // As an argument, the script would be encoded by this JVM's locale.
    return finish(shell, "{\n" + script + "\n} </dev/null");
  }

  private static Path unpack() {
    String script = "rm -rf \"$1\" && mkdir \"$1\" && tar -xzf \"$0\" -C \"$1\"";
    assertThat(
            finish(
                new ProcessBuilder("sh", "-c", script, ARCHIVE.toString(), SCRATCH.toString()), ""))
        .isEmpty();
    return SCRATCH.resolve(ARCHIVE.getFileName().toString().replace(".tar.gz", ""));
  }

  private static String finish(ProcessBuilder command, String input) {
    try {
      Process process = command.redirectErrorStream(true).start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      process.onExit().join();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
