/** Reads Parquet files for the loader, one page of each column at a time. */
@NullMarked
package dev.daybook.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
