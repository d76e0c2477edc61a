/** Writes results as Parquet files, one row group at a time. */
@NullMarked
package dev.daybook.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
