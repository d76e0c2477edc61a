/** Result sets. Each abstract class takes one job of the interface, and extends the one before. */
@NullMarked
package dev.daybook.jdbc.internal.result;

import org.jspecify.annotations.NullMarked;
