/** Cuts a stream of text into chunks of whole rows, whatever the rows hold. */
@NullMarked
package dev.daybook.loader.internal.text;

import org.jspecify.annotations.NullMarked;
