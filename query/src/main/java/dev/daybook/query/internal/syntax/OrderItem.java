package dev.daybook.query.internal.syntax;

/** One key of an ORDER BY. */
public record OrderItem(Term term, boolean descending, boolean nullsFirst, boolean fill) {}
