/** Fits the columns of the files, the options and the table together, before a row is stored. */
@NullMarked
package dev.daybook.loader.internal.plan;

import org.jspecify.annotations.NullMarked;
