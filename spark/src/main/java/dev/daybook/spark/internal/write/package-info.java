/** Executors write segments, and the driver publishes them in one commit. */
@NullMarked
package dev.daybook.spark.internal.write;

import org.jspecify.annotations.NullMarked;
