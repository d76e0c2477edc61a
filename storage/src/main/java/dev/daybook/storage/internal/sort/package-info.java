/** Puts incoming rows in date order within a memory budget, as packed runs and spills. */
@NullMarked
package dev.daybook.storage.internal.sort;

import org.jspecify.annotations.NullMarked;
