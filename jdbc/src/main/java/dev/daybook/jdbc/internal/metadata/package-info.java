/** Describes a store and its SQL to database tools. */
@NullMarked
package dev.daybook.jdbc.internal.metadata;

import org.jspecify.annotations.NullMarked;
