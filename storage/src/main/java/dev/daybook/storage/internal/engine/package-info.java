/** An open store: its snapshots and transactions, and the merges that commits start. */
@NullMarked
package dev.daybook.storage.internal.engine;

import org.jspecify.annotations.NullMarked;
