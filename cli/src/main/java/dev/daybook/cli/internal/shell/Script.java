package dev.daybook.cli.internal.shell;

import java.util.ArrayList;
import java.util.List;

/** Cuts typed text into statements, at each semicolon outside quotes and comments. */
final class Script {
  private final List<String> statements = new ArrayList<>();
  private final String rest;

  Script(String text) {
    int start = 0;
    boolean hasCode = false;
    int at = 0;
    while (at < text.length()) {
      char character = text.charAt(at);
      if (character == ';') {
        if (hasCode) {
          statements.add(text.substring(start, at).strip());
        }
        hasCode = false;
        start = ++at;
      } else if (text.startsWith("--", at)) {
        at = after("\n", text, at);
      } else if (text.startsWith("/*", at)) {
        hasCode |= text.indexOf("*/", at + 2) < 0;
        at = after("*/", text, at + 2);
      } else {
        hasCode |= !Character.isWhitespace(character);
        boolean opensQuote = character == '\'' || character == '"';
        at = opensQuote ? after(String.valueOf(character), text, at + 1) : at + 1;
      }
    }
    this.rest = hasCode ? text.substring(start).strip() : "";
  }

  /** Returns the statements that a semicolon ends, without it. */
  List<String> statements() {
    return statements;
  }

  /** Returns the statement that no semicolon has ended yet, or nothing. */
  String rest() {
    return rest;
  }

  private static int after(String closing, String text, int from) {
    int found = text.indexOf(closing, from);
    return found < 0 ? text.length() : found + closing.length();
  }
}
