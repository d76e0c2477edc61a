/** What the inner loops of every module share. */
@NullMarked
package dev.daybook.storage.internal.kernel;

import org.jspecify.annotations.NullMarked;
