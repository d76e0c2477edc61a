package dev.daybook.storage.internal.encoding;

/** Unpacks values in groups of eight, which fill whole bytes at any width. */
interface Unpacker {
  /**
   * Fills {@code into} from {@code at} up to {@code end} with the groups from byte {@code from}.
   */
  void unpack(byte[] bytes, int from, int width, long base, long[] into, int at, int end);
}
