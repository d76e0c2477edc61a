/** The data sets and their queries. */
@NullMarked
package dev.daybook.bench.data;

import org.jspecify.annotations.NullMarked;
