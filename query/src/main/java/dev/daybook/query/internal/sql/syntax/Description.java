package dev.daybook.query.internal.sql.syntax;

/** A query about the store or about another query. */
public sealed interface Description extends QueryPart {
  /** SHOW TABLES. */
  record Tables() implements Description {}

  /** SHOW CALENDAR. */
  record Calendar() implements Description {}

  /** DESCRIBE. */
  record Columns(SourcePosition place, From source) implements Description {}

  /** SUMMARIZE. */
  record Summary(SourcePosition place, From source) implements Description {}

  /** A table of {@code information_schema}. */
  record InformationSchema(SourcePosition place, String table) implements Description {}
}
