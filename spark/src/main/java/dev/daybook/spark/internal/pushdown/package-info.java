/** Turns what Spark offers to push down into Daybook's syntax tree, where the two agree. */
@NullMarked
package dev.daybook.spark.internal.pushdown;

import org.jspecify.annotations.NullMarked;
