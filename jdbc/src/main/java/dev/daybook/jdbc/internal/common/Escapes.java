package dev.daybook.jdbc.internal.common;

import dev.daybook.query.internal.syntax.Place;
import dev.daybook.storage.internal.value.Names;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites JDBC's escapes as Daybook's SQL: {@code {d '2024-05-06'}}, {@code {ts ...}}, {@code {fn
 * ...}}, {@code {oj ...}}, {@code {escape ...}} and {@code {limit ...}}.
 */
public final class Escapes {
  public static final String NUMBER_FUNCTIONS =
      "ABS,CEILING,EXP,FLOOR,LOG,LOG10,MOD,POWER,ROUND,SIGN,SQRT,TRUNCATE";
  public static final String TEXT_FUNCTIONS =
      "CHAR_LENGTH,CHARACTER_LENGTH,LCASE,LEFT,LTRIM,REPLACE,RIGHT,RTRIM,SUBSTRING,UCASE";
  public static final String TIME_FUNCTIONS =
      "CURDATE,CURRENT_DATE,CURRENT_TIMESTAMP,DAYNAME,DAYOFMONTH,DAYOFYEAR,EXTRACT,HOUR,MINUTE,MONTH,MONTHNAME,NOW,QUARTER,SECOND,WEEK,YEAR";
  public static final String OTHER_FUNCTIONS = "IFNULL";

  private static final Map<String, String> OWN_NAMES =
      Map.of(
          "log",
          "ln",
          "truncate",
          "trunc",
          "char_length",
          "length",
          "character_length",
          "length",
          "lcase",
          "lower",
          "ucase",
          "upper",
          "curdate",
          "current_date");

  /** JDBC counts from Sunday as 1, and Daybook's function of that name from Sunday as 0. */
  private static final String COUNTS_OTHERWISE = "dayofweek";

  /** Quotes and comments are matched so that the braces in them are passed over. */
  private static final Pattern PIECE =
      Pattern.compile(
          "'[^']*+'?|\"[^\"]*+\"?|--[^\r\n]*+|/\\*.*?(?:\\*/|\\z)|\\{\\s*+(?:fn\\s++(?<function>\\w+)|(?<word>\\w+|\\?))|\\}",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private Escapes() {}

  public static String rewrite(String sql) throws SQLException {
    if (sql.indexOf('{') < 0) {
      return sql;
    }
    StringBuilder rewritten = new StringBuilder();
    int open = 0;
    Matcher piece = PIECE.matcher(sql);
    while (piece.find()) {
      if (piece.group().startsWith("{")) {
        open++;
        String function = piece.group("function");
        piece.appendReplacement(
            rewritten,
            " " + (function != null ? function(function) : opening(piece.group("word"))));
      } else if (piece.group().equals("}") && open > 0) {
        open--;
        piece.appendReplacement(rewritten, " ");
      }
    }
    if (open > 0) {
      throw SqlErrors.of(Place.NOWHERE.badQuery("A { is never closed"));
    }
    return piece.appendTail(rewritten).toString();
  }

  private static String function(String name) throws SQLException {
    if (name.equalsIgnoreCase(COUNTS_OTHERWISE)) {
      throw SqlErrors.unsupported("{fn " + name + "}");
    }
    return OWN_NAMES.getOrDefault(Names.fold(name), name);
  }

  private static String opening(String word) throws SQLException {
    return switch (Names.fold(word)) {
      case "d" -> "DATE";
      case "ts" -> "TIMESTAMP";
      case "escape", "limit" -> word;
      case "oj" -> "";
      default -> throw SqlErrors.unsupported("The escape {" + word + " ...}");
    };
  }
}
