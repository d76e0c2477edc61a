/** Files as bytes that can be read more than once, and the limits on them. */
@NullMarked
package dev.daybook.loader.internal.input;

import org.jspecify.annotations.NullMarked;
