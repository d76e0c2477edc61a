/** Runs expressions over batches. */
@NullMarked
package dev.daybook.query.internal.evaluate;

import org.jspecify.annotations.NullMarked;
