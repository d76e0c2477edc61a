/** Declares a command's arguments and help, and reads them with picocli. */
@NullMarked
package dev.daybook.cli.internal.syntax;

import org.jspecify.annotations.NullMarked;
