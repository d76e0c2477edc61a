/** The contract between storage and the modules that read and write tables. */
@NullMarked
package dev.daybook.storage.internal.table;

import org.jspecify.annotations.NullMarked;
