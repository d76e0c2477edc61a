/** Typed expressions over symbols, as the binder makes them and the optimizer moves them. */
@NullMarked
package dev.daybook.query.internal.expression;

import org.jspecify.annotations.NullMarked;
