package dev.daybook.cli.internal.terminal;

import dev.daybook.core.value.ValueText;
import dev.daybook.query.contract.output.ControlCharacters;
import java.util.StringJoiner;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/** Measures, cuts and escapes text for a terminal. */
public final class ScreenText {
  public static final String NULL = "NULL";

  private static final char FIRST_COMBINING_MARK = 0x300;

  private ScreenText() {}

  /** Returns a value as a table or a chart shows it. */
  public static String of(@Nullable Object value) {
    return value == null ? NULL : escape(ValueText.of(value));
  }

  /** Spells out each character that would move the cursor, reorder text or start a command. */
  public static String escape(String text) {
    return ControlCharacters.escape(text);
  }

  /** Escapes a text of several lines, and keeps its line breaks. */
  public static String escapeLines(String text) {
    StringJoiner lines = new StringJoiner("\n");
    for (String line : text.split("\n", -1)) {
      lines.add(escape(line));
    }
    return lines.toString();
  }

  /** Returns the columns that escaped text takes: two for a wide character, none for a mark. */
  public static int width(String text) {
    if (isNarrow(text)) {
      return text.length();
    }
    int width = 0;
    for (int at = 0; at < text.length(); at += WCWidth.charCountForGraphemeCluster(text, at)) {
      width += clusterWidth(text, at);
    }
    return width;
  }

  /** Returns the text if it fits, and otherwise its start and an ellipsis. */
  public static String cut(String text, int width) {
    if (width(text) <= width) {
      return text;
    }
    if (isNarrow(text)) {
      return text.substring(0, Math.max(0, width - 1)) + "…";
    }
    int end = 0;
    int used = clusterWidth(text, 0);
    while (used < width) {
      end += WCWidth.charCountForGraphemeCluster(text, end);
      used += clusterWidth(text, end);
    }
    return text.substring(0, end) + "…";
  }

  private static int clusterWidth(String text, int at) {
    return Math.max(0, WCWidth.wcwidthForGraphemeCluster(text, at));
  }

  private static boolean isNarrow(String text) {
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      if (character >= FIRST_COMBINING_MARK && !isOwnSymbol(character)) {
        return false;
      }
    }
    return true;
  }

  /** The ellipsis, rules and bars that tables are drawn with. */
  private static boolean isOwnSymbol(char character) {
    return character == '…' || (character >= '─' && character <= '▟');
  }
}
