package dev.daybook.loader.internal.csv;

import dev.daybook.loader.internal.source.Remarks;
import dev.daybook.loader.internal.text.TextFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a delimited file is laid out.
 *
 * @param rows the text from the first row of data on
 * @param dialect its delimiter and quote
 * @param names the columns
 * @param header the line that gave the names, if one did
 * @param trailingSeparators whether empty fields past the last column are harmless
 * @param linesSkipped the lines before the first row, the header aside
 */
record Layout(
    TextFile rows,
    Dialect dialect,
    List<String> names,
    @Nullable String header,
    boolean trailingSeparators,
    long linesSkipped) {

  boolean accepts(int fields, int filledFields) {
    int width = names.size();
    return fields == width || (trailingSeparators && fields > width && filledFields <= width);
  }

  String describeWidth(int fields) {
    return "the row has "
        + Remarks.count(fields, "field")
        + (header != null ? ", but the header has " : ", but the first row has ")
        + names.size()
        + (names.size() == 1
            ? " (for another separator, pass --delimiter; for a title, --skip-lines)"
            : "");
  }
}
