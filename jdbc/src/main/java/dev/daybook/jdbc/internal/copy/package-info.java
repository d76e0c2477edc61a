/** Runs COPY through the loader. */
@NullMarked
package dev.daybook.jdbc.internal.copy;

import org.jspecify.annotations.NullMarked;
