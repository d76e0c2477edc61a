package dev.daybook.bench.measure;

import java.math.BigDecimal;
import java.math.MathContext;

/** Prints a Markdown table a row at a time. */
public final class Report {
  public Report(String... headings) {
    System.out.println();
    row(headings);
    System.out.println("|---" + "|--:".repeat(headings.length - 1) + "|");
  }

  public void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  public static String time(double seconds) {
    return seconds >= 1 ? number(seconds) + " s" : number(seconds * 1e3) + " ms";
  }

  public static String size(double bytes) {
    return number(bytes / 1e6) + " MB";
  }

  public static String ratio(double ratio) {
    return number(ratio) + "×";
  }

  /** Rounds to three digits, or to two below 1. */
  public static String number(double value) {
    return new BigDecimal(value, new MathContext(value < 1 ? 2 : 3)).toPlainString();
  }
}
