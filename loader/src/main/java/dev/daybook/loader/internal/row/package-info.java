/** Builds batches of the table from the rows of a file, and finds the rows that are bad. */
@NullMarked
package dev.daybook.loader.internal.row;

import org.jspecify.annotations.NullMarked;
