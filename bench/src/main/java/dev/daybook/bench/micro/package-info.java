/** JMH benchmarks. */
@NullMarked
package dev.daybook.bench.micro;

import org.jspecify.annotations.NullMarked;
