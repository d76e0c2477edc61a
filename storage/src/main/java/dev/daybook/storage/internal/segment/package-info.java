/** The files of one segment: how each is laid out, written and checked. */
@NullMarked
package dev.daybook.storage.internal.segment;

import org.jspecify.annotations.NullMarked;
