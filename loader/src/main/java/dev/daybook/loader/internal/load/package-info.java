/** Runs a load from its files to its commit. */
@NullMarked
package dev.daybook.loader.internal.load;

import org.jspecify.annotations.NullMarked;
