package dev.daybook.parquet.internal.write;

import dev.daybook.DataType;
import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.value.OrderedDouble;
import dev.daybook.parquet.internal.Descriptors;
import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;

/** Gathers one column of one row group as compressed pages. */
final class ChunkWriter {
  private static final int PAGE_ROWS = 8 * Batch.ROWS;
  private static final int PAGE_BYTES = 1 << 20;

  /** The first version's encodings, which every reader knows: a dictionary, or else plain. */
  private static final ParquetProperties ENCODERS = ParquetProperties.builder().build();

  /** A finished chunk, which has no place in a file yet. */
  record Chunk(
      ColumnMetaData metadata,
      ByteArrayOutputStream dictionaryPage,
      ByteArrayOutputStream dataPages) {
    /** Writes it at a position of the file, and describes it. */
    ColumnMetaData writeTo(OutputStream file, long position) throws IOException {
      dictionaryPage.writeTo(file);
      dataPages.writeTo(file);
      if (dictionaryPage.size() > 0) {
        metadata.setDictionary_page_offset(position);
      }
      return metadata.setData_page_offset(position + dictionaryPage.size());
    }
  }

  private final SchemaElement element;
  private final DataType.Kind kind;
  private final Compressor snappy = new SnappyCompressor();
  private final ValuesWriter levels;
  private final ValuesWriter values;
  private final ChunkStatistics statistics;
  private final ByteArrayOutputStream dataPages = new ByteArrayOutputStream();
  private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
  private long uncompressedBytes;
  private long rows;
  private int rowsInPage;

  ChunkWriter(SchemaElement element, DataType.Kind kind) {
    this.element = element;
    this.kind = kind;
    ColumnDescriptor descriptor = Descriptors.of(element);
    levels = ENCODERS.newDefinitionLevelWriter(descriptor);
    values = ENCODERS.newValuesWriter(descriptor);
    statistics = new ChunkStatistics(kind, element.getType());
  }

  void add(Vector vector, int size) throws IOException {
    statistics.add(vector, size);
    for (int row = 0; row < size; row++) {
      if (vector.isNull(row)) {
        levels.writeInteger(0);
      } else {
        levels.writeInteger(1);
        addValue(vector, row);
      }
      if (++rowsInPage == PAGE_ROWS || (vector.isText() && values.getBufferedSize() > PAGE_BYTES)) {
        endPage();
      }
    }
    rows += size;
  }

  Chunk finish() throws IOException {
    if (rowsInPage > 0) {
      endPage();
    }
    ByteArrayOutputStream dictionaryPage = new ByteArrayOutputStream();
    DictionaryPage dictionary = values.toDictPageAndClose();
    if (dictionary != null) {
      PageHeader header =
          new PageHeader()
              .setType(PageType.DICTIONARY_PAGE)
              .setDictionary_page_header(
                  new DictionaryPageHeader(
                      dictionary.getDictionarySize(), noted(dictionary.getEncoding())));
      writePage(header, dictionary.getBytes(), dictionaryPage);
    }
    ColumnMetaData metadata =
        new ColumnMetaData()
            .setType(element.getType())
            .setEncodings(List.copyOf(encodings))
            .setPath_in_schema(List.of(element.getName()))
            .setCodec(CompressionCodec.SNAPPY)
            .setNum_values(rows)
            .setTotal_uncompressed_size(uncompressedBytes)
            .setTotal_compressed_size((long) dictionaryPage.size() + dataPages.size())
            .setStatistics(statistics.finish());
    return new Chunk(metadata, dictionaryPage, dataPages);
  }

  private void addValue(Vector vector, int row) {
    long value = vector.values()[row];
    switch (element.getType()) {
      case BOOLEAN -> values.writeBoolean(value != 0);
      case INT32 -> values.writeInteger(Math.toIntExact(ColumnTypes.number(kind, value)));
      case INT64 -> values.writeLong(ColumnTypes.number(kind, value));
      case DOUBLE -> values.writeDouble(OrderedDouble.decode(value));
      case BYTE_ARRAY -> {
        Dictionary texts = vector.dictionary();
        int start = texts.start((int) value);
        values.writeBytes(
            Binary.fromReusedByteArray(texts.bytes(), start, texts.end((int) value) - start));
      }
      default -> {
        ByteBuffer wide = ByteBuffer.allocate(ColumnTypes.WIDE_BYTES);
        values.writeBytes(
            Binary.fromConstantByteArray(wide.putLong(vector.high(row)).putLong(value).array()));
      }
    }
  }

  private void endPage() throws IOException {
    // The encoder settles on its encoding as it hands over the bytes.
    BytesInput bytes = BytesInput.concat(levels.getBytes(), values.getBytes());
    PageHeader header =
        new PageHeader()
            .setType(PageType.DATA_PAGE)
            .setData_page_header(
                new DataPageHeader(
                    rowsInPage, noted(values.getEncoding()), Encoding.RLE, Encoding.RLE));
    writePage(header, bytes, dataPages);
    levels.reset();
    values.reset();
    rowsInPage = 0;
  }

  private void writePage(PageHeader header, BytesInput content, ByteArrayOutputStream out)
      throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream(Math.toIntExact(content.size()));
    content.writeAllTo(plain);
    byte[] packed = new byte[snappy.maxCompressedLength(plain.size())];
    int length = snappy.compress(plain.toByteArray(), 0, plain.size(), packed, 0, packed.length);
    CRC32 checksum = new CRC32();
    checksum.update(packed, 0, length);
    header
        .setUncompressed_page_size(plain.size())
        .setCompressed_page_size(length)
        .setCrc((int) checksum.getValue());
    int start = out.size();
    Util.writePageHeader(header, out);
    uncompressedBytes += out.size() - start + plain.size();
    out.write(packed, 0, length);
  }

  private Encoding noted(org.apache.parquet.column.Encoding used) {
    Encoding encoding = Encoding.valueOf(used.name());
    encodings.add(encoding);
    return encoding;
  }
}
