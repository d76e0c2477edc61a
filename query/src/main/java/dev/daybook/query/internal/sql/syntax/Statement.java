package dev.daybook.query.internal.sql.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A statement as written. */
public sealed interface Statement {
  /** A query, to run or to explain. */
  record Read(QuerySyntax query, Explain explain) implements Statement {
    public Read(QuerySyntax query) {
      this(query, Explain.NONE);
    }
  }

  /** A query with FOR UPDATE, before which a transaction takes the writer's lock. */
  record Locking(Read read) implements Statement {}

  /** INSERT, UPDATE or DELETE. */
  sealed interface RowChange extends Statement {
    Target target();
  }

  /**
   * A change that gives some values of each row that it changes.
   *
   * @param items none stands for the identity column, if the table has one
   * @param asKeys whether the caller reads them beside a count, and not in its place
   */
  record Returning(RowChange change, List<Select.Item> items, boolean asKeys)
      implements Statement {}

  /** Whether a query gives its rows, its plan alone, or its plan with what running it showed. */
  enum Explain {
    NONE,
    PLAN,
    RUN
  }

  /**
   * The rows that a statement changes.
   *
   * @param alias the name by which its terms know the table
   * @param others what the table is joined to
   */
  record Target(From.Table table, String alias, @Nullable From others, @Nullable Term where) {}

  /** DELETE FROM, or TRUNCATE. */
  record Delete(Target target, boolean truncates) implements RowChange {}

  /** UPDATE. */
  record Update(Target target, List<Assignment> assignments) implements RowChange {}

  /** One entry of SET. */
  record Assignment(Term.Name column, Term value) {}

  /** INSERT of the rows of a query if there is one, or else of the listed rows. */
  record Insert(
      From.Table table,
      List<Term.Name> columns,
      List<Term.Tuple> rows,
      @Nullable QuerySyntax query,
      @Nullable OnConflict onConflict)
      implements RowChange {
    @Override
    public Target target() {
      return new Target(table, table.name(), null, null);
    }
  }

  /** ON CONFLICT. With no assignment it does nothing. */
  record OnConflict(
      SourcePosition place,
      List<Term.Name> key,
      List<Assignment> assignments,
      @Nullable Term where) {}

  /** What CREATE does when the name is taken. */
  enum IfExists {
    REFUSE,
    KEEP,
    REPLACE
  }

  /** CREATE TABLE, with its columns or else a query. */
  record CreateTable(
      From.Table table,
      IfExists ifExists,
      List<ColumnDefinition> columns,
      List<Term.Name> key,
      Set<Unkept> unkept,
      @Nullable QuerySyntax query)
      implements Statement {}

  /** A column of CREATE TABLE or ALTER TABLE. */
  record ColumnDefinition(
      String name,
      TypeName type,
      boolean notNull,
      boolean isIdentity,
      @Nullable Term defaultValue,
      Set<Unkept> unkept) {}

  /** What frameworks ask for as a matter of course, and Daybook accepts with a warning. */
  enum Unkept {
    CHECK,
    FOREIGN_KEY,
    INDEX,
    CONSTRAINT_NAME
  }

  /** A statement that asks for nothing but what is not kept. */
  record Ignored(Set<Unkept> unkept) implements Statement {}

  /** CREATE VIEW. The view is saved as the text of this statement. */
  record CreateView(From.Table view, IfExists ifExists, List<String> columns, QuerySyntax query)
      implements Statement {}

  /** ALTER TABLE. */
  sealed interface Alter extends Statement {
    From.Table table();
  }

  /** ALTER TABLE IF EXISTS. */
  record AlterIfExists(Alter alter) implements Alter {
    @Override
    public From.Table table() {
      return alter.table();
    }
  }

  /** ALTER COLUMN ... TYPE. */
  record SetType(From.Table table, Term.Name column, TypeName type) implements Alter {}

  /** ADD COLUMN. */
  record AddColumn(From.Table table, ColumnDefinition column, boolean ifMissing) implements Alter {}

  /** DROP COLUMN. */
  record DropColumn(From.Table table, Term.Name column, boolean ifExists) implements Alter {}

  /** RENAME of a column if one is named, or else of the table. */
  record Rename(From.Table table, Term.@Nullable Name column, String name) implements Alter {}

  /** DROP TABLE or DROP VIEW. */
  record Drop(From.Table name, boolean isView, boolean ifExists) implements Statement {}

  /** CREATE CALENDAR. */
  record CreateCalendar(SourcePosition place, IfExists ifExists, List<Option> options)
      implements Statement {}

  /** DROP CALENDAR. */
  record DropCalendar(SourcePosition place, boolean ifExists) implements Statement {}

  /** COPY FROM a file. */
  record Copy(From.Table table, String file, List<Option> options) implements Statement {}

  /** COPY TO a file, whose name is a text or a parameter. */
  record CopyTo(QuerySyntax query, Term file, List<Option> options) implements Statement {}
}
