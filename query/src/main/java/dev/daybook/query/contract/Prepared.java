package dev.daybook.query.contract;

import dev.daybook.Cancellation;
import dev.daybook.query.internal.sql.SqlText;
import dev.daybook.query.internal.sql.syntax.Select;
import dev.daybook.query.internal.sql.syntax.Statement;
import dev.daybook.query.internal.sql.syntax.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A parsed statement. It knows no store, so it can be run again on any.
 *
 * @param sql its text, or null if it was built in Java
 * @param parameterNames the folded name of each value that it takes, or none for question marks
 */
public record Prepared(
    @Nullable String sql, Statement statement, int parameterCount, List<String> parameterNames) {
  public Prepared(@Nullable String sql, Statement statement, int parameterCount) {
    this(sql, statement, parameterCount, List.of());
  }

  public static Prepared of(String sql) {
    return of(sql, new Cancellation());
  }

  static Prepared of(String sql, Cancellation cancellation) {
    try {
      return parsed(sql, cancellation);
    } catch (VirtualMachineError e) {
      throw Exhaustion.of(e);
    }
  }

  private static Prepared parsed(String sql, Cancellation cancellation) {
    SqlText text = new SqlText(sql, cancellation);
    return new Prepared(sql, text.statement(), text.parameterCount(), text.parameterNames());
  }

  /** Returns whether it gives rows, and not a count of changed ones. */
  public boolean isQuery() {
    return statement instanceof Statement.Returning returning
        ? !returning.asKeys()
        : read() != null;
  }

  /** Returns whether it may change the store. With RETURNING, a change gives rows too. */
  public boolean isChange() {
    return read() == null && !isExport();
  }

  /** Returns whether it is a query with FOR UPDATE, which {@link Session#lock} should precede. */
  public boolean locks() {
    return statement instanceof Statement.Locking;
  }

  /** Returns the query that it is, with or without FOR UPDATE, or null if it is none. */
  Statement.@Nullable Read read() {
    return statement instanceof Statement.Locking locking
        ? locking.read()
        : statement instanceof Statement.Read read ? read : null;
  }

  /** Returns whether it is a COPY TO, which changes nothing in the store. */
  public boolean isExport() {
    return statement instanceof Statement.CopyTo;
  }

  /** Returns the name of the file that a COPY TO writes, given the values of its parameters. */
  public String exportedFile(List<? extends @Nullable Object> parameters) {
    Term file = ((Statement.CopyTo) statement).file();
    Object name =
        file instanceof Term.Parameter parameter
            ? parameters.get(parameter.index())
            : ((Term.Literal) file).value();
    if (name instanceof String text) {
      return text;
    }
    throw file.place().badQuery("The name of a file is a text");
  }

  /** Returns false for what only reads tables, or names a way to read them. */
  public boolean changesTables() {
    return isChange()
        && !(statement instanceof Statement.CreateView
            || statement instanceof Statement.CreateCalendar
            || statement instanceof Statement.DropCalendar
            || (statement instanceof Statement.Drop drop && drop.isView()));
  }

  public boolean createsTable() {
    return statement instanceof Statement.CreateTable;
  }

  /** Returns a query that stops at a number of rows, so that its plan can save work. */
  public Prepared limitedTo(long rows) {
    Statement.Read read = read();
    if (read == null || read.explain() != Statement.Explain.NONE) {
      return this;
    }
    Statement.Read limited = new Statement.Read(read.query().limitedTo(rows));
    return new Prepared(
        null, locks() ? new Statement.Locking(limited) : limited, parameterCount, parameterNames);
  }

  /**
   * Returns an INSERT whose cursor has some columns of the new rows beside their count. With no
   * names it has the identity column. Any other statement stays as it is.
   */
  public Prepared withKeys(List<String> columns) {
    Statement keyed = statement;
    if (statement instanceof Statement.Returning written) {
      keyed = new Statement.Returning(written.change(), written.items(), true);
    } else if (statement instanceof Statement.Insert insert) {
      keyed =
          new Statement.Returning(
              insert, columns.stream().map(Select.Item::ofColumn).toList(), true);
    }
    return new Prepared(sql, keyed, parameterCount, parameterNames);
  }

  public boolean isInsert() {
    return statement instanceof Statement.Insert;
  }

  /**
   * Says in a sentence what a change has done. With IF EXISTS or IF NOT EXISTS nothing may have
   * changed, so it tells how the table stands.
   *
   * @param rows the rows that it changed, in words such as "3 rows"
   */
  public String outcome(String rows) {
    if (statement instanceof Statement.Drop drop) {
      return "The " + (drop.isView() ? "view " : "table ") + drop.name().name() + " is gone.";
    } else if (statement instanceof Statement.CreateTable create) {
      return "The table " + create.table().name() + " is ready.";
    } else if (statement instanceof Statement.CreateView create) {
      return "The view " + create.view().name() + " is ready.";
    } else if (statement instanceof Statement.Ignored) {
      return "Nothing has changed.";
    } else if (statement instanceof Statement.Alter alter) {
      return "The table " + alter.table().name() + " is altered.";
    } else if (isExport()) {
      return "Wrote " + rows + ".";
    } else if (statement instanceof Statement.CreateCalendar) {
      return "The calendar is ready.";
    } else if (statement instanceof Statement.DropCalendar) {
      return "The calendar is gone.";
    }
    return (statement instanceof Statement.Delete
            ? "Deleted "
            : statement instanceof Statement.Update ? "Updated " : "Stored ")
        + rows
        + ".";
  }
}
