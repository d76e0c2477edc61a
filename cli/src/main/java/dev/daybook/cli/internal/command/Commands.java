package dev.daybook.cli.internal.command;

import dev.daybook.cli.internal.syntax.Arguments;
import dev.daybook.cli.internal.syntax.Syntax;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.cli.internal.terminal.Failures;
import dev.daybook.cli.internal.terminal.StandardOutput;
import dev.daybook.core.value.Names;
import dev.daybook.storage.contract.Engine;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs the command that the arguments name, and turns its outcome into an exit status. */
public final class Commands {
  static final List<String> NAMES =
      List.of(
          "demo",
          "load",
          "sync",
          "query",
          "shell",
          "describe",
          "history",
          "undo",
          "verify",
          "compact",
          "snapshot",
          "backup",
          "purge");

  private static final int SUCCESS = 0;
  private static final int REFUSED = 1;
  private static final int WRONG_USAGE = 2;

  private Commands() {}

  public static int run(List<String> words, Console console) {
    try {
      return dispatch(words, console);
    } catch (ParameterException wrong) {
      console.note(wrong.getMessage() + suggestion(wrong));
      console.note(Syntax.reminder(wrong.getCommandLine()));
      return WRONG_USAGE;
    } catch (IOException | RuntimeException | Error failure) {
      if (StandardOutput.isClosedPipe(failure)) {
        return SUCCESS;
      }
      console.note(Failures.describe(failure));
      if (words.contains("--debug")) {
        printStackTrace(failure, console);
      }
      return REFUSED;
    }
  }

  private static int dispatch(List<String> words, Console console) throws IOException {
    requireDecoded(words);
    if (words.isEmpty()) {
      console.note(overview().help());
      return WRONG_USAGE;
    }
    String first = words.get(0);
    List<String> rest = new ArrayList<>(words.subList(1, words.size()));
    if (first.equals("--version")) {
      console.print("daybook " + version());
    } else if (NAMES.contains(first)) {
      if (first.equals("load")) {
        warmUpWriting();
      }
      Command command = named(first);
      Syntax syntax = command.syntax();
      Arguments arguments = syntax.parse(rest);
      if (arguments.has("--help")) {
        console.print(syntax.help());
      } else {
        command.run(arguments, console);
      }
    } else if (List.of("help", "--help", "-h").contains(first)) {
      boolean ofCommand = !rest.isEmpty() && NAMES.contains(rest.get(0));
      console.print((ofCommand ? named(rest.get(0)).syntax() : overview()).help());
    } else if (first.equals("--debug")) {
      return dispatch(rest, console);
    } else {
      console.note("There is no command \"" + first + "\"." + Names.suggest(first, NAMES));
      console.note("daybook --help lists them.");
      return WRONG_USAGE;
    }
    return SUCCESS;
  }

  /** Uses a processor that would idle while the arguments are parsed. */
  private static void warmUpWriting() {
    Thread thread = new Thread(Engine::warmUpWriting, "daybook-warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  static Command named(String name) {
    return switch (name) {
      case "demo" -> new DemoCommand();
      case "load" -> new LoadCommand();
      case "sync" -> new SyncCommand();
      case "query" -> new QueryCommand();
      case "shell" -> new ShellCommand();
      case "describe" -> new DescribeCommand();
      case "history" -> new HistoryCommand();
      case "undo" -> new UndoCommand();
      case "verify" -> new VerifyCommand();
      case "compact" -> new CompactCommand();
      case "snapshot" -> new SnapshotCommand();
      case "backup" -> new BackupCommand();
      case "purge" -> new PurgeCommand();
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static Syntax overview() {
    Syntax overview =
        new Syntax("", "Daybook stores orders and other dated records, and answers SQL on them.")
            .flag("--version", "Show the version.")
            .examples(
                "daybook demo",
                "daybook load shop orders orders.csv",
                "daybook query shop \"SELECT year(day), sum(total) FROM orders GROUP BY 1 ORDER BY 1\"",
                "daybook load --help");
    for (String name : NAMES) {
      overview.command(name, named(name).syntax());
    }
    return overview;
  }

  /** The messages in a trace may quote a user's text, so they are escaped like any note. */
  private static void printStackTrace(Throwable failure, Console console) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    trace.toString().lines().forEach(line -> console.note(line.replace("\t", "    ")));
  }

  private static String version() {
    return Objects.requireNonNullElse(
        Commands.class.getPackage().getImplementationVersion(), "(not packaged)");
  }

  /** Java decodes arguments by the locale, and a query with letters lost would match no rows. */
  private static void requireDecoded(List<String> words) throws IOException {
    String charset = System.getProperty("sun.jnu.encoding", "UTF-8");
    for (String word : words) {
      if (word.indexOf('\uFFFD') >= 0 && !charset.equals("UTF-8")) {
        throw new IOException(
            "The locale's charset, "
                + charset
                + ", cannot read the argument "
                + word
                + ". Choose a UTF-8 locale, as in LC_ALL=C.UTF-8.");
      }
    }
  }

  private static String suggestion(ParameterException wrong) {
    if (!(wrong instanceof UnmatchedArgumentException unmatched)
        || unmatched.getUnmatched().isEmpty()) {
      return "";
    }
    if (!unmatched.isUnknownOption()) {
      return ". An argument with spaces in it needs quotes.";
    }
    Set<String> options = wrong.getCommandLine().getCommandSpec().optionsMap().keySet();
    return "." + Names.suggest(unmatched.getUnmatched().get(0).replaceFirst("=.*", ""), options);
  }
}
