package dev.daybook.query.internal.syntax;

/** One side of a UNION ALL. */
public sealed interface QueryPart permits QuerySyntax, Select {}
