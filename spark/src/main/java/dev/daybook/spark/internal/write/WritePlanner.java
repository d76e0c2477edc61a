package dev.daybook.spark.internal.write;

import dev.daybook.spark.internal.common.Location;
import dev.daybook.spark.internal.common.Options;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructType;

/** Learns whether a write appends or overwrites. It takes no lock: a plan may never run. */
public record WritePlanner(Location location, StructType rows, Options options, boolean overwrites)
    implements SupportsTruncate {
  @Override
  public WriteBuilder truncate() {
    return new WritePlanner(location, rows, options, true);
  }

  @Override
  public Write build() {
    return new Write() {
      @Override
      public String description() {
        return "Daybook " + location.table();
      }

      @Override
      public BatchWrite toBatch() {
        return new WriteJob(WritePlanner.this);
      }
    };
  }
}
