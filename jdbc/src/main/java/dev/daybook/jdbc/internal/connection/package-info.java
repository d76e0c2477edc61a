/** The connection. */
@NullMarked
package dev.daybook.jdbc.internal.connection;

import org.jspecify.annotations.NullMarked;
