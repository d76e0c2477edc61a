/** Turns the cells of a column into a vector, once it is settled how they are to be read. */
@NullMarked
package dev.daybook.loader.internal.column;

import org.jspecify.annotations.NullMarked;
