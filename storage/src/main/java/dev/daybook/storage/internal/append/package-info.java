/** Turns Java values, a row at a time, into batches for a transaction. */
@NullMarked
package dev.daybook.storage.internal.append;

import org.jspecify.annotations.NullMarked;
