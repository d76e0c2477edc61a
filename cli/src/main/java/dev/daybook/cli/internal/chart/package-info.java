/** Results as bars in the terminal, and as pictures. */
@NullMarked
package dev.daybook.cli.internal.chart;

import org.jspecify.annotations.NullMarked;
