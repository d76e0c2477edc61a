/** One class for each benchmark. */
@NullMarked
package dev.daybook.bench.suite;

import org.jspecify.annotations.NullMarked;
