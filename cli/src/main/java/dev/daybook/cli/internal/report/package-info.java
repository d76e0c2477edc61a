/** Words what a store says of its tables, commits and loads. */
@NullMarked
package dev.daybook.cli.internal.report;

import org.jspecify.annotations.NullMarked;
