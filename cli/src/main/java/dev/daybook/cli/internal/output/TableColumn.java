package dev.daybook.cli.internal.output;

import dev.daybook.Column;
import dev.daybook.DataType;
import dev.daybook.cli.internal.terminal.ScreenText;
import java.util.List;

/** How one column of a table is laid out, measured on a sample of its values. */
final class TableColumn {
  private static final int NARROWEST_TEXT = 12;

  private final String heading;
  private final DataType type;
  private int widestFraction;
  private int widestValue;
  private int width;

  TableColumn(Column column, List<String> cells) {
    this.heading = ScreenText.escape(column.name());
    this.type = column.type();
    for (String cell : cells) {
      widestFraction = Math.max(widestFraction, fractionWidth(cell));
    }
    for (String cell : cells) {
      widestValue = Math.max(widestValue, ScreenText.width(alignPoint(cell)));
    }
    this.width = Math.max(1, Math.max(widestValue, ScreenText.width(heading)));
  }

  int width() {
    return width;
  }

  /** Returns the least width. Only text and headings are cut: a cut number would mislead. */
  int narrowest() {
    return Math.min(width, Math.max(NARROWEST_TEXT, isText() ? 0 : widestValue));
  }

  void narrowByOne() {
    width--;
  }

  /** Pads to at most this width, or the heading's, and lets longer cells run past it. */
  void overflowPast(int most) {
    width = Math.min(width, Math.max(most, ScreenText.width(heading)));
    widestValue = Math.min(widestValue, width);
  }

  String heading() {
    return pad(ScreenText.cut(heading, width));
  }

  String rule() {
    return "─".repeat(width);
  }

  /** Pads a cell. One that is wider than the sample is written whole, unless this was narrowed. */
  String format(String cell) {
    return pad(isText() && width < widestValue ? ScreenText.cut(cell, width) : alignPoint(cell));
  }

  private boolean isText() {
    return type.kind() == DataType.Kind.STRING;
  }

  private int fractionWidth(String cell) {
    int point = type.kind() == DataType.Kind.DOUBLE ? cell.indexOf('.') : -1;
    return point < 0 ? 0 : cell.length() - point;
  }

  private String alignPoint(String cell) {
    int missing = cell.equals(ScreenText.NULL) ? 0 : widestFraction - fractionWidth(cell);
    return cell + " ".repeat(Math.max(0, missing));
  }

  private String pad(String text) {
    String padding = " ".repeat(Math.max(0, width - ScreenText.width(text)));
    return type.isNumber() ? padding + text : text + padding;
  }
}
