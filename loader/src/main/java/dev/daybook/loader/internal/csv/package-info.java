/** Delimited text: finding its layout, and splitting its rows into cells. */
@NullMarked
package dev.daybook.loader.internal.csv;

import org.jspecify.annotations.NullMarked;
