/** Merges rows that are in date order into new segments: for a load, a spill or a compaction. */
@NullMarked
package dev.daybook.storage.internal.merge;

import org.jspecify.annotations.NullMarked;
