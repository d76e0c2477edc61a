package dev.daybook.query.internal.parse;

import dev.daybook.DaybookException;
import dev.daybook.query.internal.syntax.Place;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Words a parse failure, naming the feature where the text is SQL that Daybook does not have. */
final class SyntaxErrors {
  private static final Set<String> OTHER_STATEMENTS =
      Set.of(
          "ALTER",
          "ATTACH",
          "BEGIN",
          "CALL",
          "COMMIT",
          "DESCRIBE",
          "GRANT",
          "MERGE",
          "PRAGMA",
          "ROLLBACK",
          "SET",
          "SHOW",
          "TRUNCATE",
          "UPDATE",
          "VACUUM",
          "VALUES");
  private static final Set<String> OTHER_CLAUSES =
      Set.of(
          "ANALYZE",
          "CHECK",
          "CONSTRAINT",
          "DEFAULT",
          "GROUPS",
          "IGNORE",
          "INDEX",
          "PRIMARY",
          "REFERENCES",
          "REPLACE",
          "RESPECT",
          "TEMP",
          "TEMPORARY",
          "UNIQUE",
          "VIEW");
  private static final Map<String, String> FEATURES_BY_WORDS =
      Map.of(
          "DISTINCT ON",
          "DISTINCT ON",
          "EXISTS (",
          "EXISTS",
          "ANY (",
          "ANY",
          "ALL (",
          "ALL with a subquery",
          "( VALUES",
          "VALUES as a table",
          "AT TIME",
          "AT TIME ZONE",
          "TIME ZONE",
          "A type with a time zone",
          "OVER NAME",
          "A named window");

  private static final Map<String, String> WAYS_AROUND =
      Map.of(
          "UPDATE", ". To correct rows, load them with --key.",
          "DESCRIBE", ". Use the describe command, or Store.describe in Java.",
          "SHOW", ". Use the describe command, or Store.tables in Java.",
          "TRUNCATE", ". Use DELETE FROM.",
          "TOP", ". Use LIMIT.",
          "FETCH", ". Use LIMIT.",
          "UNION without ALL", ". Use SELECT DISTINCT over a UNION ALL.",
          "A file name in FROM",
              ". Load the file, or give it to the query command in place of a store.");

  private SyntaxErrors() {}

  static DaybookException explain(List<Token> tokens, Token offender, Place place) {
    int index = offender.getTokenIndex();
    String feature = unsupportedFeature(tokens, index);
    if (feature != null) {
      return place.unsupported(
          feature + " is not supported" + WAYS_AROUND.getOrDefault(feature, ""));
    }
    if (offender.getType() == Token.EOF) {
      return place.badQuery(index == 0 ? "The statement is empty" : "The statement ends too early");
    }
    if (word(tokens, index - 1).equals(";")) {
      return place.badQuery("Give one statement at a time");
    }
    String text = offender.getText();
    return place.badQuery(
        switch (text) {
          case "'", "\"" -> "This quote is never closed";
          case "`", "[", "\u201C", "\u2018" ->
              "Quote a name with \" and text with ', not with " + text;
          default ->
              "Syntax error at \""
                  + text.substring(0, Math.min(text.length(), 40))
                  + "\""
                  + hint(tokens, index);
        });
  }

  private static String hint(List<Token> tokens, int index) {
    int type = tokens.get(index).getType();
    boolean isWord = word(tokens, index).chars().allMatch(Character::isLetter);
    if (isWord && (type == SqlLexer.IDENTIFIER || type == SqlLexer.UNIT)) {
      return ". A name with a space in it needs double quotes.";
    }
    return isWord ? ". If it is a name, put it in double quotes." : "";
  }

  private static @Nullable String unsupportedFeature(List<Token> tokens, int index) {
    String first = word(tokens, 0);
    if (OTHER_STATEMENTS.contains(first)) {
      return first;
    }
    String word = word(tokens, index);
    if (word.equals("UNION") || word(tokens, index - 1).equals("UNION")) {
      return "UNION without ALL";
    }
    if (first.equals("CREATE") && (word.equals("NOT") || word.equals("AS") || word.equals("OR"))) {
      return word + " " + word(tokens, index + 1) + " in CREATE TABLE";
    }
    if (word(tokens, index - 1).equals("TOP") && tokens.get(index).getType() == SqlLexer.NUMBER) {
      return "TOP";
    }
    if (word(tokens, index - 1).equals("FROM") && tokens.get(index).getType() == SqlLexer.STRING) {
      return "A file name in FROM";
    }
    if (word(tokens, index - 1).equals("ESCAPE") && word(tokens, index - 2).matches(".*'")) {
      return "ESCAPE with anything but a quoted character";
    }
    if (first.equals("COPY") && word.equals("TO")) {
      return "COPY TO";
    }
    if (word.equals("ORDER") && word(tokens, index + 1).equals("BY") && index > 0) {
      return "ORDER BY in this place";
    }
    // The parser may notice up to two words before or after the one that names the feature.
    for (int at : new int[] {index, index - 1, index + 1, index - 2}) {
      if (at < 0 || at >= tokens.size()) {
        continue;
      }
      int type = tokens.get(at).getType();
      String here = word(tokens, at);
      if ((at == index || at == index - 1)
          && (type == SqlLexer.UNSUPPORTED || OTHER_CLAUSES.contains(here))) {
        return here + (word(tokens, at + 1).matches("JOIN|OUTER") ? " JOIN" : "");
      }
      boolean beforeName =
          at + 1 < tokens.size() && tokens.get(at + 1).getType() == SqlLexer.IDENTIFIER;
      String feature =
          FEATURES_BY_WORDS.get(
              here + " " + (type == SqlLexer.OVER && beforeName ? "NAME" : word(tokens, at + 1)));
      if (feature != null) {
        return feature;
      }
    }
    return null;
  }

  private static String word(List<Token> tokens, int index) {
    return index < 0 || index >= tokens.size()
        ? ""
        : tokens.get(index).getText().toUpperCase(Locale.ROOT);
  }
}
