/** Lets another module add a file format whose columns have types, such as Parquet. */
@NullMarked
package dev.daybook.loader.internal.format;

import org.jspecify.annotations.NullMarked;
