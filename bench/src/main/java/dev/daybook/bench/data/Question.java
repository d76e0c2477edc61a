package dev.daybook.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;

/** A query that runs unchanged on both engines. */
public record Question(String name, String title, String sql) {
  private static final Pattern ENTRY = Pattern.compile("-- (\\w+) (.*)\\n([^;]+);");

  static List<Question> read(String resource) {
    try (InputStream in = requireNonNull(Question.class.getResourceAsStream(resource))) {
      return ENTRY
          .matcher(new String(in.readAllBytes(), UTF_8))
          .results()
          .map(entry -> new Question(entry.group(1), entry.group(2), entry.group(3)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean isOrdered() {
    return sql.contains("ORDER BY");
  }

  public boolean reads(String column) {
    return sql.startsWith("SELECT *")
        || Pattern.compile("\\b" + column + "\\b").matcher(sql).find();
  }
}
