package dev.daybook.spark.internal.plan;

import dev.daybook.spark.internal.read.ReaderFactory;
import dev.daybook.spark.internal.read.Slice;
import java.util.List;
import java.util.OptionalLong;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructType;

/** A planned scan. Spark runs two equal ones of a query only once. */
record DaybookScan(ReaderFactory readers, List<Slice> slices)
    implements Batch, SupportsReportStatistics {
  private record Estimate(OptionalLong numRows, OptionalLong sizeInBytes) implements Statistics {}

  @Override
  public StructType readSchema() {
    return readers.output();
  }

  @Override
  public String description() {
    return "Daybook " + readers.pushed().describe();
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return slices.toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return readers;
  }

  /** Gives the rows on the wanted days, by which Spark picks the side of a join to broadcast. */
  @Override
  public Statistics estimateStatistics() {
    // Never 0, which Spark might trust: an aggregate of no rows still has one.
    long rows = Math.max(1, slices.stream().mapToLong(Slice::rows).sum());
    return new Estimate(
        OptionalLong.of(rows), OptionalLong.of(rows * Math.max(1, readSchema().defaultSize())));
  }
}
