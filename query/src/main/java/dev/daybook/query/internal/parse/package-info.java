/** Reads SQL text into syntax. */
@NullMarked
package dev.daybook.query.internal.parse;

import org.jspecify.annotations.NullMarked;
