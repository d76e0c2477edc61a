/** The threads and the memory that loads and queries share. */
@NullMarked
package dev.daybook.core.work;

import org.jspecify.annotations.NullMarked;
