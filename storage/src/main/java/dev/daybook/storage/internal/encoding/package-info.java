/** How blocks of numbers and text, dictionaries and bitmaps become bytes, and come back. */
@NullMarked
package dev.daybook.storage.internal.encoding;

import org.jspecify.annotations.NullMarked;
