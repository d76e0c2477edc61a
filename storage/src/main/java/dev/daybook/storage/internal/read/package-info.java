/** Segments and columns as queries see them, and the cache of what has been read and checked. */
@NullMarked
package dev.daybook.storage.internal.read;

import org.jspecify.annotations.NullMarked;
