/** Gathers evidence from the cells of each column, and settles how the column is read. */
@NullMarked
package dev.daybook.loader.internal.infer;

import org.jspecify.annotations.NullMarked;
