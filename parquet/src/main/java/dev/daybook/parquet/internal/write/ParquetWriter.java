package dev.daybook.parquet.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.Column;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.RowBuffer;
import dev.daybook.core.work.Workers;
import dev.daybook.loader.contract.ColumnNames;
import dev.daybook.query.contract.output.Rows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * Writes batches as a Parquet file. It holds one row group in memory, and encodes its columns side
 * by side.
 */
final class ParquetWriter {
  private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);
  private static final int GROUP_ROWS = 128 * Batch.ROWS;
  private static final long GROUP_BYTES = 32 << 20;
  private static final int VECTOR_BYTES = 96;

  private final List<Column> columns;
  private final List<SchemaElement> elements = new ArrayList<>();
  private final OutputStream out;
  private final Workers workers;
  private final List<Batch> waiting = new ArrayList<>();
  private final List<RowGroup> groups = new ArrayList<>();
  private long position = MAGIC.length;
  private long rowsInGroup;
  private long bytesInGroup;

  private ParquetWriter(List<Column> columns, Workers workers, OutputStream out) {
    this.columns = columns;
    this.workers = workers;
    this.out = out;
    // Readers refuse a repeated name, so it gets a number, as it would in a load.
    List<String> names =
        ColumnNames.distinct(columns.stream().map(Column::name).toList(), "The result", note -> {});
    for (int column = 0; column < names.size(); column++) {
      elements.add(ColumnTypes.element(names.get(column), columns.get(column).type()));
    }
  }

  /** Writes a whole file, and leaves the stream open. */
  static void write(Rows rows, OutputStream out) throws IOException {
    ParquetWriter writer = new ParquetWriter(rows.columns(), rows.workers(), out);
    out.write(MAGIC);
    for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
      for (int from = 0, step = batch.pieceRows(); from < batch.size(); from += step) {
        writer.add(batch.piece(from, step));
      }
    }
    writer.finish();
  }

  private void add(Batch batch) throws IOException {
    waiting.add(RowBuffer.copyOf(batch));
    rowsInGroup += batch.size();
    bytesInGroup += batch.size() * batch.bytesPerRow() + (long) VECTOR_BYTES * batch.width();
    if (rowsInGroup >= GROUP_ROWS || bytesInGroup >= GROUP_BYTES) {
      endGroup();
    }
  }

  /** An encoder takes far more memory than its values, so only one a thread exists at a time. */
  private ChunkWriter.Chunk encode(int column) {
    ChunkWriter chunk = new ChunkWriter(elements.get(column), columns.get(column).type().kind());
    try {
      for (Batch batch : waiting) {
        chunk.add(batch.column(column), batch.size());
      }
      return chunk.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void endGroup() throws IOException {
    ChunkWriter.Chunk[] chunks = new ChunkWriter.Chunk[columns.size()];
    workers.run(chunks.length, (worker, column) -> chunks[column] = encode(column));
    long start = position;
    long uncompressed = 0;
    List<ColumnChunk> written = new ArrayList<>();
    for (ChunkWriter.Chunk chunk : chunks) {
      ColumnMetaData metadata = chunk.writeTo(out, position);
      position += metadata.getTotal_compressed_size();
      uncompressed += metadata.getTotal_uncompressed_size();
      written.add(new ColumnChunk(0).setMeta_data(metadata));
    }
    groups.add(
        new RowGroup(written, uncompressed, rowsInGroup)
            .setFile_offset(start)
            .setTotal_compressed_size(position - start));
    waiting.clear();
    bytesInGroup = 0;
    rowsInGroup = 0;
  }

  private void finish() throws IOException {
    if (rowsInGroup > 0) {
      endGroup();
    }
    List<SchemaElement> schema = new ArrayList<>(elements);
    schema.add(0, new SchemaElement("schema").setNum_children(elements.size()));
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    FileMetaData metadata =
        new FileMetaData(1, schema, rows, groups)
            .setCreated_by(
                "daybook version "
                    + Objects.toString(getClass().getPackage().getImplementationVersion(), "0"))
            .setColumn_orders(
                Collections.nCopies(
                    elements.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(metadata, footer);
    footer.writeTo(out);
    out.write(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(footer.size()).array());
    out.write(MAGIC);
    out.flush();
  }
}
