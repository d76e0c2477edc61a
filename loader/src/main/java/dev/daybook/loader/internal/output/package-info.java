/** What a load writes besides the table: the file of rejected rows. */
@NullMarked
package dev.daybook.loader.internal.output;

import org.jspecify.annotations.NullMarked;
