/** The scalar functions and operators: their names, the types they take, and what they compute. */
@NullMarked
package dev.daybook.query.internal.function;

import org.jspecify.annotations.NullMarked;
