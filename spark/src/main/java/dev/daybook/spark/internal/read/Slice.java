package dev.daybook.spark.internal.read;

import dev.daybook.spark.internal.pushdown.Days;
import java.util.Set;
import org.apache.spark.sql.connector.read.InputPartition;

/**
 * The rows that one task reads: those of some days in some segments.
 *
 * @param rows about how many they are, for planning
 */
public record Slice(Days days, Set<Long> segmentIds, long rows) implements InputPartition {}
