package dev.daybook.storage.internal.encoding;

import dev.daybook.core.batch.Dictionary;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Puts distinct texts in the order of their bytes, by a radix sort from the first byte on. */
public final class TextSorter {
  /** This many texts are sorted more quickly by comparing them. */
  private static final int FEW = 12;

  /** A digit is a byte plus one, or 0 for the end of the text. */
  private static final int DIGITS = 257;

  private final Dictionary texts;
  private final int[] order;
  private final int[] dealt;
  private final char[] digits;
  private final int[] places = new int[DIGITS];
  private final Deque<Tie> ties = new ArrayDeque<>();

  /** A stretch of the order whose texts agree in their first {@code depth} bytes. */
  private record Tie(int from, int to, int depth) {}

  private TextSorter(Dictionary texts) {
    this.texts = texts;
    order = new int[texts.size()];
    dealt = new int[order.length];
    digits = new char[order.length];
    Arrays.setAll(order, code -> code);
  }

  /** Returns the codes of the texts in ascending order. */
  public static int[] order(Dictionary texts) {
    TextSorter sorter = new TextSorter(texts);
    sorter.sort(0, texts.size(), 0);
    while (!sorter.ties.isEmpty()) {
      sorter.split(sorter.ties.pop());
    }
    return sorter.order;
  }

  private void sort(int from, int to, int depth) {
    if (to - from > FEW) {
      ties.push(new Tie(from, to, depth));
      return;
    }
    for (int next = from + 1; next < to; next++) {
      int code = order[next];
      int at = next;
      for (; at > from && texts.compare(order[at - 1], texts, code) > 0; at--) {
        order[at] = order[at - 1];
      }
      order[at] = code;
    }
  }

  private void split(Tie tie) {
    int depth = tie.depth;
    while (!readDigits(tie, depth)) {
      depth++;
    }
    deal(tie);
    for (int digit = 1; digit < DIGITS; digit++) {
      if (places[digit] - places[digit - 1] > 1) {
        sort(places[digit - 1], places[digit], depth + 1);
      }
    }
  }

  /** Returns whether the digits differ. */
  private boolean readDigits(Tie tie, int depth) {
    int differing = 0;
    for (int i = tie.from; i < tie.to; i++) {
      int at = texts.start(order[i]) + depth;
      digits[i] = (char) (at < texts.end(order[i]) ? (texts.bytes()[at] & 0xFF) + 1 : 0);
      differing |= digits[i] ^ digits[tie.from];
    }
    return differing != 0 || digits[tie.from] == 0;
  }

  /** Orders a tie by its digits, and leaves in {@link #places} where each digit's texts end. */
  private void deal(Tie tie) {
    Arrays.fill(places, 0);
    for (int i = tie.from; i < tie.to; i++) {
      places[digits[i]]++;
    }
    for (int digit = 0, start = tie.from; digit < DIGITS; digit++) {
      int count = places[digit];
      places[digit] = start;
      start += count;
    }
    for (int i = tie.from; i < tie.to; i++) {
      dealt[places[digits[i]]++] = order[i];
    }
    System.arraycopy(dealt, tie.from, order, tie.from, tie.to - tie.from);
  }
}
