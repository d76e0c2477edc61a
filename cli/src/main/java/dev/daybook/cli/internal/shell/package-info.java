/** The interactive SQL shell. */
@NullMarked
package dev.daybook.cli.internal.shell;

import org.jspecify.annotations.NullMarked;
