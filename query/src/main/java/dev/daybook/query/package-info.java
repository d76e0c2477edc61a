/**
 * Queries a store, as SQL text with {@link dev.daybook.query.Sql} or in Java with {@link
 * dev.daybook.query.Query}.
 */
@NullMarked
package dev.daybook.query;

import org.jspecify.annotations.NullMarked;
