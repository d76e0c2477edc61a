/** Results as tables, CSV and JSON, and files that appear whole or not at all. */
@NullMarked
package dev.daybook.cli.internal.output;

import org.jspecify.annotations.NullMarked;
