package dev.daybook.query.internal.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.DaybookException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A pattern of LIKE, matched on UTF-8 bytes in at most the product of the two lengths. */
public final class LikePattern {
  /** Stands for one character. No UTF-8 text has this byte. */
  private static final byte ANY = (byte) 0xFF;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  /** What stands between the percent signs. */
  private final List<byte[]> pieces = new ArrayList<>();

  /** Takes an escape character, or the empty text for none. */
  public LikePattern(String pattern, String escape) {
    if (escape.codePointCount(0, escape.length()) > 1) {
      throw new DaybookException(DaybookException.Kind.BAD_QUERY, "ESCAPE takes one character");
    }
    java.io.ByteArrayOutputStream piece = new java.io.ByteArrayOutputStream();
    boolean escaped = false;
    for (int point : pattern.codePoints().toArray()) {
      if (!escaped && !escape.isEmpty() && point == escape.codePointAt(0)) {
        escaped = true;
      } else if (!escaped && point == '%') {
        pieces.add(piece.toByteArray());
        piece.reset();
      } else {
        piece.writeBytes(
            !escaped && point == '_'
                ? new byte[] {ANY}
                : Character.toString(point).getBytes(UTF_8));
        escaped = false;
      }
    }
    if (escaped) {
      throw new DaybookException(
          DaybookException.Kind.BAD_QUERY,
          "The pattern '" + pattern + "' ends with its escape character");
    }
    pieces.add(piece.toByteArray());
  }

  public boolean matches(byte[] text, int start, int end) {
    int at = matchAt(pieces.get(0), text, start, end);
    int last = pieces.size() - 1;
    if (last == 0) {
      return at == end;
    }
    for (int i = 1; i < last && at >= 0; i++) {
      at = find(pieces.get(i), text, at, end);
    }
    return at >= 0 && endsWith(pieces.get(last), text, at, end);
  }

  private static boolean endsWith(byte[] piece, byte[] text, int from, int end) {
    // A character has at most four bytes.
    for (int at = end - piece.length; at >= Math.max(from, end - 4L * piece.length); at--) {
      if (matchAt(piece, text, at, end) == end) {
        return true;
      }
    }
    return false;
  }

  /** Returns the end of the first match, or -1. */
  private static int find(byte[] piece, byte[] text, int from, int end) {
    int at = from;
    int lastStart = end - piece.length;
    if (piece.length >= 2 && piece[0] != ANY && piece[1] != ANY) {
      // Tries eight starts at once by their first two bytes.
      long first = (piece[0] & 0xFFL) * ONES;
      long second = (piece[1] & 0xFFL) * ONES;
      for (; at <= lastStart && at + 9 <= text.length; at += 8) {
        long differences =
            ((long) WORD.get(text, at) ^ first) | ((long) WORD.get(text, at + 1) ^ second);
        for (long hits = (differences - ONES) & ~differences & (ONES << 7);
            hits != 0;
            hits &= hits - 1) {
          int matchEnd = matchAt(piece, text, at + Long.numberOfTrailingZeros(hits) / 8, end);
          if (matchEnd >= 0) {
            return matchEnd;
          }
        }
      }
    }
    for (; at <= lastStart; at++) {
      int matchEnd = matchAt(piece, text, at, end);
      if (matchEnd >= 0) {
        return matchEnd;
      }
    }
    return -1;
  }

  /** Returns the end of a match that starts here, or -1. */
  private static int matchAt(byte[] piece, byte[] text, int start, int end) {
    int at = start;
    for (byte wanted : piece) {
      if (at >= end || (wanted == ANY ? isContinuation(text[at]) : text[at] != wanted)) {
        return -1;
      }
      at++;
      while (wanted == ANY && at < end && isContinuation(text[at])) {
        at++;
      }
    }
    return at;
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }
}
