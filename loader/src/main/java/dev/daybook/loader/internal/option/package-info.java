/** What the caller asked of a load, and the option names that say it. */
@NullMarked
package dev.daybook.loader.internal.option;

import org.jspecify.annotations.NullMarked;
