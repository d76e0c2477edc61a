package dev.daybook.bench.data;

import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemColumn;
import io.trino.tpch.LineItemGenerator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The largest table of TPC-H. */
public final class LineItems {
  private LineItems() {}

  public static Dataset dataset(double scale) {
    return new Dataset(
        "lineitem-" + scale,
        "lineitem",
        "l_shipdate",
        List.of("l_extendedprice", "l_discount", "l_tax"),
        Question.read("lineitem.sql"),
        out -> {
          out.append(
              Stream.of(LineItemColumn.values())
                  .map(LineItemColumn::getColumnName)
                  .collect(Collectors.joining("\t", "", "\n")));
          for (LineItem item : new LineItemGenerator(scale, 1, 1)) {
            // Quotes keep the spaces at the ends of a comment, which Daybook would otherwise trim.
            String line = item.toLine();
            int comment = line.lastIndexOf('|', line.length() - 2) + 1;
            out.append(line.substring(0, comment).replace('|', '\t'))
                .append('"')
                .append(line, comment, line.length() - 1)
                .append("\"\n");
          }
        });
  }
}
