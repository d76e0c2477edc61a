/** Loads files into the tables of a store. Start at {@link dev.daybook.loader.Loader}. */
@NullMarked
package dev.daybook.loader;

import org.jspecify.annotations.NullMarked;
