/** Chooses the segments of a table to rewrite, and puts the new ones in their place. */
@NullMarked
package dev.daybook.storage.internal.rewrite;

import org.jspecify.annotations.NullMarked;
