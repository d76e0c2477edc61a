package dev.daybook.cli.internal.syntax;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * The arguments and help of one command. It uses picocli's model and not its annotations, which
 * take longer to read than most queries take to run.
 */
public final class Syntax {
  private static final int HELP_WIDTH = 100;

  private final CommandSpec spec = CommandSpec.create();
  private boolean hiding;

  /**
   * Takes a summary for the list of commands, and further paragraphs for the command's own help.
   */
  public Syntax(String name, String... description) {
    spec.name(("daybook " + name).strip());
    spec.usageMessage()
        .description(Stream.of(description).map(Syntax::literal).toArray(String[]::new))
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(HELP_WIDTH)
        .longOptionsMaxWidth(32)
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .optionListHeading("%nOptions:%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n");
    add(
        OptionSpec.builder("-h", "--help").usageHelp(true).order(Integer.MAX_VALUE),
        "Show this help.");
    add(
        OptionSpec.builder("--debug").order(Integer.MAX_VALUE - 1),
        "Show the stack trace of an error.");
  }

  public Syntax parameter(String label, String description) {
    return parameter(label, "1", description);
  }

  /** Adds a parameter with an arity of {@code 1}, {@code 0..1} or {@code 1..*}. */
  public Syntax parameter(String label, String arity, String description) {
    boolean many = arity.endsWith("*");
    spec.addPositional(
        PositionalParamSpec.builder()
            .index(spec.positionalParameters().size() + (many ? "..*" : ""))
            .arity(arity)
            .required(arity.startsWith("1"))
            .type(many ? String[].class : String.class)
            .paramLabel(label)
            .description(description)
            .build());
    return this;
  }

  public Syntax flag(String name, String description) {
    return add(next(name), description);
  }

  public Syntax option(String name, String label, String description) {
    return add(next(name).paramLabel(label).type(String.class), description);
  }

  public Syntax repeatedOption(String name, String label, String description) {
    return add(next(name).paramLabel(label).type(String[].class), description + " Repeatable.");
  }

  /** Leaves the options that are added from now on out of the help. */
  public Syntax hideFurtherOptions() {
    hiding = true;
    return this;
  }

  /** Lists a command in the help. */
  public Syntax command(String name, Syntax command) {
    spec.addSubcommand(name, command.spec.name(name));
    return this;
  }

  public Syntax examples(String... commands) {
    spec.usageMessage()
        .footer(Stream.of(commands).map(line -> "  " + literal(line)).toArray(String[]::new));
    return this;
  }

  public Arguments parse(List<String> words) {
    String[] arguments = new String[words.size()];
    for (int index = 0; index < arguments.length; index++) {
      // SQL may start with a comment, which is no option.
      String word = words.get(index);
      arguments[index] =
          word.startsWith("--") && word.matches("(?s)--(\\s|[^\\n]*\\n).*") ? " " + word : word;
    }
    return new Arguments(commandLine().parseArgs(arguments));
  }

  public String help() {
    return commandLine().getUsageMessage(Help.Ansi.OFF).stripTrailing().replace("\r", "");
  }

  /** Returns the line that follows a complaint about usage. */
  public static String reminder(CommandLine command) {
    String synopsis = command.getHelp().synopsis(0).strip();
    return "Usage: " + synopsis + "\n" + command.getCommandName() + " --help says more.";
  }

  private CommandLine commandLine() {
    return new CommandLine(spec)
        .setExpandAtFiles(false)
        .setInterpolateVariables(false)
        .setSeparator("=")
        .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF));
  }

  private OptionSpec.Builder next(String name) {
    return OptionSpec.builder(name).order(spec.options().size());
  }

  private Syntax add(OptionSpec.Builder option, String description) {
    spec.addOption(option.description(description).hidden(hiding).build());
    return this;
  }

  /** picocli reads the text around the options as a format string. */
  private static String literal(String text) {
    return text.replace("%", "%%");
  }
}
