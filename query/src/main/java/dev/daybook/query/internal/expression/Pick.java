package dev.daybook.query.internal.expression;

import java.util.List;

/**
 * A column of repeated rows, in which each copy of a row has the choice at its own index.
 *
 * @param choices constants, and columns that nothing else reads
 */
public record Pick(Symbol output, List<Expression> choices) {}
