/** Statements, their parameters and their batches. */
@NullMarked
package dev.daybook.jdbc.internal.statement;

import org.jspecify.annotations.NullMarked;
