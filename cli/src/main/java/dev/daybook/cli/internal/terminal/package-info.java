/** The standard streams, and text that is safe and tidy on a screen. */
@NullMarked
package dev.daybook.cli.internal.terminal;

import org.jspecify.annotations.NullMarked;
