/** Resolves the names and types of a statement, and turns it into a plan. */
@NullMarked
package dev.daybook.query.internal.bind;

import org.jspecify.annotations.NullMarked;
