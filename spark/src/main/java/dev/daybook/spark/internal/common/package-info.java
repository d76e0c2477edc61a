/** What reading and writing share: where a table is, and how the two type systems meet. */
@NullMarked
package dev.daybook.spark.internal.common;

import org.jspecify.annotations.NullMarked;
