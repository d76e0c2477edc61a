/** Opens a store, appends rows to it from code, and looks after its tables. */
@NullMarked
package dev.daybook.storage;

import org.jspecify.annotations.NullMarked;
