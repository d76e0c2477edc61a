/** Runs a statement and prints its result. */
@NullMarked
package dev.daybook.cli.internal.statement;

import org.jspecify.annotations.NullMarked;
