package dev.daybook.storage.internal.encoding;

import static dev.daybook.storage.internal.io.ByteSource.require;

import dev.daybook.core.batch.Batch;
import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.DictionaryBuilder;
import dev.daybook.storage.internal.io.ByteSink;
import dev.daybook.storage.internal.io.ByteSource;
import java.util.Arrays;

/**
 * Writes and reads the dictionary of a column.
 *
 * <pre>
 * dictionary = count:number totalBytes:number group*
 * group      = shared:numbers lengths:numbers bytes
 * </pre>
 *
 * A group has up to {@link Batch#ROWS} texts. Each is the first {@code shared} bytes of the one
 * before it, then {@code length} of the group's bytes.
 */
public final class SortedTexts {
  private SortedTexts() {}

  public static void write(Dictionary texts, int[] order, ByteSink sink) {
    long totalBytes = 0;
    for (int code : order) {
      totalBytes += texts.end(code) - texts.start(code);
    }
    sink.putNumber(order.length);
    sink.putNumber(totalBytes);
    NumberEncoder numbers = new NumberEncoder(Math.min(Batch.ROWS, order.length));
    for (int from = 0; from < order.length; from += Batch.ROWS) {
      writeGroup(texts, order, from, numbers, sink);
    }
  }

  private static void writeGroup(
      Dictionary texts, int[] order, int from, NumberEncoder numbers, ByteSink sink) {
    int count = Math.min(Batch.ROWS, order.length - from);
    long[] shared = new long[count];
    long[] lengths = new long[count];
    DictionaryBuilder rests = new DictionaryBuilder();
    int restBytes = 0;
    for (int i = 0; i < count; i++) {
      int code = order[from + i];
      int common = from + i == 0 ? 0 : commonStart(texts, order[from + i - 1], code);
      int length = texts.end(code) - texts.start(code) - common;
      shared[i] = common;
      lengths[i] = length;
      restBytes += length;
      rests.add(texts.bytes(), texts.start(code) + common, texts.end(code));
    }
    numbers.write(shared, count, sink);
    numbers.write(lengths, count, sink);
    sink.putBytes(rests.snapshot().bytes(), 0, restBytes);
  }

  private static int commonStart(Dictionary texts, int left, int right) {
    byte[] bytes = texts.bytes();
    return Arrays.mismatch(
        bytes, texts.start(left), texts.end(left), bytes, texts.start(right), texts.end(right));
  }

  public static Dictionary read(ByteSource source) {
    int size = source.nextSmall();
    int totalBytes = source.nextSmall();
    // The texts differ, so all but an empty one have a byte of their own.
    require(size <= source.remaining());
    require(
        totalBytes <= ByteSource.TRUSTED_BYTES || totalBytes == countBytes(source.fork(), size));
    byte[] bytes = new byte[totalBytes];
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (int from = 0; from < size; from += Batch.ROWS) {
      readGroup(source, from, bytes, starts, ends);
    }
    return Dictionary.sorted(bytes, starts, ends, size);
  }

  private static long countBytes(ByteSource groups, int size) {
    long total = 0;
    for (int left = size; left > 0; left -= Batch.ROWS) {
      int count = Math.min(Batch.ROWS, left);
      long shared = Arrays.stream(NumberDecoder.readAll(groups, count)).sum();
      long own = Arrays.stream(NumberDecoder.readAll(groups, count)).sum();
      groups.skip(Math.toIntExact(own));
      total += shared + own;
    }
    return total;
  }

  private static void readGroup(
      ByteSource source, int from, byte[] bytes, int[] starts, int[] ends) {
    int count = Math.min(Batch.ROWS, starts.length - from);
    long[] shared = NumberDecoder.readAll(source, count);
    long[] lengths = NumberDecoder.readAll(source, count);
    for (int i = 0, code = from; i < count; i++, code++) {
      int at = code == 0 ? 0 : ends[code - 1];
      int common = (int) shared[i];
      int length = (int) lengths[i];
      System.arraycopy(bytes, code == 0 ? 0 : starts[code - 1], bytes, at, common);
      System.arraycopy(source.array(), source.skip(length), bytes, at + common, length);
      starts[code] = at;
      ends[code] = at + common + length;
    }
  }
}
