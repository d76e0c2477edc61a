/** JSON Lines: one object a line, with a column for each path to a value. */
@NullMarked
package dev.daybook.loader.internal.json;

import org.jspecify.annotations.NullMarked;
