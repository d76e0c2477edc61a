/** Finds the rows that a load replaces, by period or by key. */
@NullMarked
package dev.daybook.loader.internal.replace;

import org.jspecify.annotations.NullMarked;
