package dev.daybook.parquet.internal.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.daybook.DaybookException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** Reads the description at the end of a file: the metadata, its length and the magic number. */
final class Footer {
  private static final String MAGIC = "PAR1";
  private static final String ENCRYPTED_MAGIC = "PARE";
  private static final int GZIP_MAGIC = 0x1F8B;
  private static final int TAIL_BYTES = 8;

  private Footer() {}

  static FileMetaData read(Path path) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
      long tail = file.length() - TAIL_BYTES;
      if (tail < MAGIC.length()) {
        throw refusal("it is too short to be a Parquet file");
      }
      byte[] magic = new byte[MAGIC.length()];
      file.seek(tail);
      int length = Integer.reverseBytes(file.readInt());
      file.readFully(magic);
      if (!new String(magic, ISO_8859_1).equals(MAGIC)) {
        file.seek(0);
        throw refusal(whyNoMagic(new String(magic, ISO_8859_1), file.readUnsignedShort()));
      }
      if (length <= 0 || length > tail - MAGIC.length()) {
        throw Refusals.damaged("its footer has an impossible length", null);
      }
      if (length > Refusals.MAX_BYTES) {
        throw Refusals.tooLarge("the footer");
      }
      byte[] metadata = new byte[length];
      file.seek(tail - length);
      file.readFully(metadata);
      return parse(metadata);
    }
  }

  private static FileMetaData parse(byte[] metadata) {
    try {
      return Util.readFileMetaData(new ByteArrayInputStream(metadata), metadata.length);
    } catch (IOException | RuntimeException e) {
      throw Refusals.damaged("its footer cannot be read", e);
    }
  }

  private static String whyNoMagic(String lastBytes, int firstBytes) {
    if (lastBytes.equals(ENCRYPTED_MAGIC)) {
      return "it is an encrypted Parquet file; write it without encryption";
    }
    return firstBytes == GZIP_MAGIC
        ? "a Parquet file cannot be read inside gzip; unpack it first"
        : "it does not end as a Parquet file does; it may be cut short, or still being written";
  }

  private static DaybookException refusal(String message) {
    return new DaybookException(DaybookException.Kind.BAD_INPUT, message);
  }
}
