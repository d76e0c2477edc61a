/** The loops that compute one vector from others. */
@NullMarked
package dev.daybook.query.internal.kernel;

import org.jspecify.annotations.NullMarked;
