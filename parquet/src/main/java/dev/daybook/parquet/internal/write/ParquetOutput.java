package dev.daybook.parquet.internal.write;

import dev.daybook.query.contract.output.OutputFormat;
import dev.daybook.query.contract.output.OutputOptions;
import dev.daybook.query.contract.output.ResultWriter;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Parquet as {@code COPY TO} and the command line write it. */
public final class ParquetOutput implements OutputFormat {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public boolean holdsSeveral() {
    return false;
  }

  @Override
  public ResultWriter open(OutputStream out, OutputOptions options, Consumer<String> notes) {
    return (rows, sheet) -> ParquetWriter.write(rows, out);
  }
}
