package dev.daybook.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** Holds the modules in the command's jar, and their packages, to their boundaries. */
class BoundariesIT {
  private static final String ROOT = "dev.daybook";

  /** Each may use only those before it. The first stands for the root package. */
  private static final List<String> MODULES =
      List.of("", "storage", "query", "loader", "jdbc", "parquet", "cli");

  private static final Map<String, Set<String>> USES = uses("-include", "dev\\.daybook\\..*");

  @Test
  void aModuleUsesOnlyTheOnesBeforeIt() {
    assertThat(USES.keySet().stream().map(BoundariesIT::module))
        .isSubsetOf(MODULES)
        .containsAll(MODULES.subList(1, MODULES.size()));
    USES.forEach(
        (user, used) ->
            assertThat(used.stream().map(BoundariesIT::module))
                .as(user)
                .isSubsetOf(MODULES.subList(0, MODULES.indexOf(module(user)) + 1)));
  }

  @Test
  void packagesFormNoCycle() {
    Set<String> left = new TreeSet<>(USES.keySet());
    boolean shrank = true;
    while (shrank) {
      Set<String> before = Set.copyOf(left);
      shrank = left.removeIf(name -> Collections.disjoint(USES.get(name), before));
    }
    assertThat(left).as("packages in a cycle, or using one").isEmpty();
  }

  @Test
  void thePublicApiNamesNoInternalType() {
    Map<String, Set<String>> api =
        uses("--api-only", "-include", "dev\\.daybook\\.(?!.*internal).*");
    assertThat(api).containsKey(ROOT + ".query");
    api.forEach(
        (user, used) -> assertThat(used).as(user).noneMatch(name -> name.contains(".internal")));
  }

  private static String module(String packageName) {
    return packageName.equals(ROOT) ? "" : packageName.split("\\.", -1)[2];
  }

  /** Returns, for each of Daybook's packages, the others that it uses. */
  private static Map<String, Set<String>> uses(String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-verbose:package", "-filter:none", "--regex", "dev\\.daybook\\..*"));
    arguments.add(Path.of("target", "daybook.jar").toString());
    StringWriter report = new StringWriter();
    PrintWriter out = new PrintWriter(report, true);
    int status =
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(out, out, arguments.toArray(String[]::new));
    assertThat(status).as(report::toString).isZero();

    Map<String, Set<String>> uses = new TreeMap<>();
    Matcher edge =
        Pattern.compile("(dev\\.daybook\\S*) +-> (dev\\.daybook\\S*)").matcher(report.toString());
    while (edge.find()) {
      if (!edge.group(1).equals(edge.group(2))) {
        uses.computeIfAbsent(edge.group(1), user -> new TreeSet<>()).add(edge.group(2));
      }
    }
    return uses;
  }
}
