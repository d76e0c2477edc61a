/** Timing, comparing and reporting, whatever the data. */
@NullMarked
package dev.daybook.bench.measure;

import org.jspecify.annotations.NullMarked;
