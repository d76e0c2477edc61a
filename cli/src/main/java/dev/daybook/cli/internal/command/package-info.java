/** One class for each command, and the choice between them. */
@NullMarked
package dev.daybook.cli.internal.command;

import org.jspecify.annotations.NullMarked;
