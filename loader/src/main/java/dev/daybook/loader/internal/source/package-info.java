/** Rows of a file in any format, in pieces that threads read side by side. */
@NullMarked
package dev.daybook.loader.internal.source;

import org.jspecify.annotations.NullMarked;
