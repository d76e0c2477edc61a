package dev.daybook.cli.internal.output;

import dev.daybook.Column;
import dev.daybook.cli.internal.terminal.ScreenText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Rows as aligned lines of text: numbers to the right, the rest to the left. */
public final class Table {
  private static final String GAP = "  ";

  /** Past this, one long text would have every other row padded to its length. */
  private static final int WIDEST_UNCUT = 200;

  private final List<TableColumn> shown = new ArrayList<>();

  /**
   * Lays out columns so that the sample fits the width. It narrows the widest text first, and then
   * leaves out columns from the right.
   */
  public Table(List<Column> columns, List<List<@Nullable Object>> sample, int width) {
    long narrowest = -GAP.length();
    for (int index = 0; index < columns.size(); index++) {
      List<String> cells = new ArrayList<>(sample.size());
      for (List<@Nullable Object> row : sample) {
        cells.add(ScreenText.of(row.get(index)));
      }
      TableColumn column = new TableColumn(columns.get(index), cells);
      narrowest += GAP.length() + column.narrowest();
      if (narrowest > width && index > 0) {
        break;
      }
      shown.add(column);
    }
    // A lone column, such as a plan, reads better wrapped than cut.
    if (columns.size() == 1 || width == Integer.MAX_VALUE) {
      for (TableColumn column : shown) {
        column.overflowPast(Math.min(width, WIDEST_UNCUT));
      }
    } else {
      narrowTo(width);
    }
  }

  /** Returns the lines of a small table of which nothing is cut, without a last line break. */
  public static String of(List<Column> columns, List<List<@Nullable Object>> rows) {
    return new Table(columns, rows, Integer.MAX_VALUE).text(rows);
  }

  /** Returns the rows under the headings, without a last line break. */
  public String text(List<List<@Nullable Object>> rows) {
    StringJoiner lines = new StringJoiner("\n").add(headings()).add(rule());
    for (List<@Nullable Object> row : rows) {
      lines.add(line(row));
    }
    return lines.toString();
  }

  public int shownColumns() {
    return shown.size();
  }

  public int width() {
    int width = -GAP.length();
    for (TableColumn column : shown) {
      width += GAP.length() + column.width();
    }
    return width;
  }

  public String headings() {
    StringJoiner line = new StringJoiner(GAP);
    for (TableColumn column : shown) {
      line.add(column.heading());
    }
    return line.toString().stripTrailing();
  }

  public String rule() {
    StringJoiner line = new StringJoiner(GAP);
    for (TableColumn column : shown) {
      line.add(column.rule());
    }
    return line.toString();
  }

  public String line(List<@Nullable Object> row) {
    StringJoiner line = new StringJoiner(GAP);
    for (int index = 0; index < shown.size(); index++) {
      line.add(shown.get(index).format(ScreenText.of(row.get(index))));
    }
    return line.toString().stripTrailing();
  }

  private void narrowTo(int width) {
    for (int excess = width() - width; excess > 0; excess--) {
      TableColumn widest = null;
      for (TableColumn column : shown) {
        if (column.width() > column.narrowest()
            && (widest == null || column.width() > widest.width())) {
          widest = column;
        }
      }
      if (widest == null) {
        return;
      }
      widest.narrowByOne();
    }
  }
}
