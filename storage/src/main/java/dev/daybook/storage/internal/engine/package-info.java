/** An open store: snapshots, transactions, merging, undo and verification. */
@NullMarked
package dev.daybook.storage.internal.engine;

import org.jspecify.annotations.NullMarked;
