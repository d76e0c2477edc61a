package dev.daybook.storage.internal.encoding;

import static dev.daybook.storage.internal.encoding.SymbolTable.CODE_BITS;

import dev.daybook.core.batch.Dictionary;
import dev.daybook.core.batch.DictionaryBuilder;
import dev.daybook.core.batch.TextInterner;
import java.util.Arrays;

/**
 * Chooses symbols for a sample of texts. Each round cuts the sample with the symbols so far, and
 * keeps the symbols and the pairs of neighbours that are used most.
 */
final class SymbolTrainer {
  private static final int MAX_SYMBOLS = (1 << CODE_BITS) - SymbolTable.SINGLE_BYTES;
  private static final int FEWEST_USES = 3;

  /** Each round takes one text in this many. Short symbols are common, and show in a small part. */
  private static final int[] STEPS = {16, 16, 8, 4, 2, 1, 1};

  private final SymbolTable table;
  private final char[] codes = new char[SymbolMatcher.SLICE_BYTES];
  private final int[] uses;
  private final KeySlots pairs = KeySlots.sparse();
  private int[] pairUses = new int[1024];
  private final TextInterner candidates = new TextInterner();
  private long[] gains = new long[1024];

  private SymbolTrainer(SymbolTable table) {
    this.table = table;
    uses = new int[table.size()];
  }

  /** Takes texts no longer than a slice, with {@link SymbolMatcher#PADDING} after the last. */
  static SymbolMatcher train(Dictionary sample, int texts) {
    SymbolMatcher matcher = new SymbolMatcher(new SymbolTable(Dictionary.EMPTY));
    for (int round = 0; round < STEPS.length; round++) {
      SymbolTrainer trainer = new SymbolTrainer(matcher.table());
      for (int text = round % STEPS[round]; text < texts; text += STEPS[round]) {
        trainer.count(
            matcher.cut(sample.bytes(), sample.start(text), sample.end(text), trainer.codes));
      }
      matcher = new SymbolMatcher(trainer.choose());
    }
    return matcher;
  }

  private void count(int count) {
    for (int i = 0; i < count; i++) {
      uses[codes[i]]++;
      if (i > 0 && table.length(codes[i - 1]) + table.length(codes[i]) <= SymbolTable.MAX_LENGTH) {
        int slot = pairs.slotOf(((long) codes[i - 1] << CODE_BITS) | codes[i]);
        pairUses = slot < pairUses.length ? pairUses : Arrays.copyOf(pairUses, 2 * slot);
        pairUses[slot]++;
      }
    }
  }

  private SymbolTable choose() {
    byte[] bytes = new byte[2 * SymbolTable.MAX_LENGTH];
    for (int code = SymbolTable.SINGLE_BYTES; code < uses.length; code++) {
      if (uses[code] > 1) {
        propose(bytes, table.expand(code, bytes, 0), uses[code]);
      }
    }
    for (int slot = 1; slot < pairs.size(); slot++) {
      if (pairUses[slot] >= FEWEST_USES) {
        long pair = pairs.keyOf(slot);
        int middle = table.expand((int) (pair >>> CODE_BITS), bytes, 0);
        propose(
            bytes,
            table.expand((int) pair & ((1 << CODE_BITS) - 1), bytes, middle),
            pairUses[slot]);
      }
    }
    return best();
  }

  private void propose(byte[] bytes, int length, int count) {
    int candidate = candidates.intern(bytes, 0, length);
    gains = candidate < gains.length ? gains : Arrays.copyOf(gains, 2 * candidate);
    // By bytes alone, long rare symbols would crowd out the short ones that fill the gaps.
    gains[candidate] += (long) count * (length + SymbolTable.MAX_LENGTH);
  }

  private SymbolTable best() {
    long[] ranked = new long[candidates.size()];
    for (int candidate = 0; candidate < ranked.length; candidate++) {
      ranked[candidate] = (-gains[candidate] << Integer.SIZE) | candidate;
    }
    Arrays.sort(ranked);
    Dictionary all = candidates.snapshot();
    DictionaryBuilder chosen = new DictionaryBuilder();
    for (int i = 0; i < Math.min(ranked.length, MAX_SYMBOLS); i++) {
      chosen.add(all, (int) ranked[i]);
    }
    return new SymbolTable(chosen.snapshot());
  }
}
