package dev.daybook.cli.internal.demo;

import dev.daybook.cli.internal.output.Table;
import dev.daybook.cli.internal.statement.Statements;
import dev.daybook.cli.internal.terminal.Amounts;
import dev.daybook.cli.internal.terminal.Console;
import dev.daybook.query.contract.Cursor;
import dev.daybook.query.contract.Prepared;
import dev.daybook.query.contract.output.Rows;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks the four core questions of the made-up orders, and prints the answers with their times. */
public final class DemoQueries {
  public static final String TABLE = "Orders";

  private static final int SHOWN_ROWS = 4;
  private static final int RUNS = 9;

  private record Question(String title, String sql) {}

  private static final List<Question> QUESTIONS =
      List.of(
          new Question(
              "Orders of a date range",
              "SELECT * FROM Orders WHERE OrderDate BETWEEN '2022-01-01' AND '2022-03-15'"),
          new Question(
              "Sales by month",
              """
              SELECT year(OrderDate) AS year, month(OrderDate) AS month, sum(Amount) AS sales
              FROM Orders WHERE OrderDate >= '2022-01-01' GROUP BY 1, 2 ORDER BY 1, 2"""),
          new Question(
              "Sales by employee in one quarter",
              """
              SELECT EmployeeID, sum(Amount) AS sales
              FROM Orders WHERE OrderDate BETWEEN '2022-01-01' AND '2022-03-31' GROUP BY 1 ORDER BY 1"""),
          new Question(
              "Sales by quarter",
              """
              SELECT quarter(OrderDate) AS quarter, sum(Amount) AS sales
              FROM Orders WHERE OrderDate >= '2022-01-01' GROUP BY 1 ORDER BY 1"""));

  private DemoQueries() {}

  /** The queries take turns, since one that is repeated in a loop seems faster than it is. */
  public static void show(Statements statements, Console console) throws IOException {
    long[][] nanos = new long[QUESTIONS.size()][RUNS];
    for (int run = 0; run < RUNS; run++) {
      for (int index = 0; index < QUESTIONS.size(); index++) {
        Question question = QUESTIONS.get(index);
        long start = System.nanoTime();
        try (Cursor cursor = statements.open(Prepared.of(question.sql()), console.cancellation())) {
          Rows rows = statements.rowsOf(cursor);
          List<List<@Nullable Object>> first = rows.take(SHOWN_ROWS, Long.MAX_VALUE);
          long count = rows.skipRest();
          nanos[index][run] = System.nanoTime() - start;
          if (run == RUNS - 1) {
            console.print("\n-- " + question.title() + "\n" + question.sql() + "\n");
            console.print(new Table(rows.columns(), first, console.screen().width()).text(first));
            console.print(summary(count, nanos[index]));
          }
        }
      }
    }
  }

  private static String summary(long count, long[] nanos) {
    Arrays.sort(nanos, 1, RUNS);
    return (count > SHOWN_ROWS ? "… " : "")
        + Amounts.count(count, "row")
        + " in "
        + Amounts.time(nanos[RUNS / 2])
        + " (first run: "
        + Amounts.time(nanos[0])
        + ")";
  }
}
