/** Files, their frames and checksums, and the writer's lock. */
@NullMarked
package dev.daybook.storage.internal.io;

import org.jspecify.annotations.NullMarked;
