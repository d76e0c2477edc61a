/** Runs one task's share of a scan on an executor. */
@NullMarked
package dev.daybook.spark.internal.read;

import org.jspecify.annotations.NullMarked;
