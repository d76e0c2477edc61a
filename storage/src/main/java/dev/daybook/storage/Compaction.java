package dev.daybook.storage;

/**
 * What {@link Store#compact} did.
 *
 * @param bytesBefore the size of the tables' files before
 * @param bytesAfter their size after
 * @param segmentsBefore the tables' segments before
 * @param segmentsAfter their segments after
 */
public record Compaction(
    long bytesBefore, long bytesAfter, int segmentsBefore, int segmentsAfter) {}
