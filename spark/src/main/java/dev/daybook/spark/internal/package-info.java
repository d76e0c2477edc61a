/** The Spark data source named {@code daybook}. Its name and its options are its whole API. */
@NullMarked
package dev.daybook.spark.internal;

import org.jspecify.annotations.NullMarked;
