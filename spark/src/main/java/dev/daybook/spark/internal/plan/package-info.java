/** Plans a scan on the driver: what is pushed down, and how the rows are shared among tasks. */
@NullMarked
package dev.daybook.spark.internal.plan;

import org.jspecify.annotations.NullMarked;
