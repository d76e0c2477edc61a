/** The command that runs the benchmarks. */
@NullMarked
package dev.daybook.bench;

import org.jspecify.annotations.NullMarked;
