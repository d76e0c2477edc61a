package dev.daybook.storage.internal.encoding;

import dev.daybook.core.batch.DictionaryBuilder;
import dev.daybook.core.work.Workers;
import dev.daybook.storage.internal.io.ByteSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compresses the text blocks of one column, some at a time. It learns its symbols from the first
 * texts, and learns them anew when later ones compress much worse.
 *
 * <pre>
 * symbols = list(symbolTable)
 * </pre>
 */
public final class TextCompressor {
  private static final int SAMPLE_BYTES = 1 << 20;

  /** Learning takes a small share of the time if it comes no more often than this. */
  private static final int FEWEST_BYTES_A_TABLE = 8 * SAMPLE_BYTES;

  private static final double MUCH_WORSE = 1.25;

  private final ByteSink tables = new ByteSink();
  private int tableCount;
  private @Nullable SymbolMatcher matcher;
  private long sampledBytes;
  private long bytesWithTable;
  private double firstRatio;
  private double lastRatio;

  public void compress(List<TextBlock> blocks, Workers workers) {
    long bytes = 0;
    for (TextBlock block : blocks) {
      bytes += block.textBytes();
    }
    if (bytes == 0) {
      return;
    }
    SymbolMatcher symbols = matcher == null || isStale(bytes) ? learn(blocks, bytes) : matcher;
    workers.run(
        blocks.size(), (worker, block) -> blocks.get(block).compress(symbols, tableCount - 1));
    long stored = 0;
    for (TextBlock block : blocks) {
      stored += block.storedBytes();
    }
    lastRatio = (double) stored / (double) bytes;
    firstRatio = bytesWithTable == 0 ? lastRatio : firstRatio;
    bytesWithTable += bytes;
  }

  private boolean isStale(long bytesAtHand) {
    return 2 * sampledBytes < Math.min(SAMPLE_BYTES, bytesAtHand)
        || (bytesWithTable >= FEWEST_BYTES_A_TABLE && lastRatio > MUCH_WORSE * firstRatio);
  }

  private SymbolMatcher learn(List<TextBlock> blocks, long bytes) {
    sampledBytes = Math.min(SAMPLE_BYTES, bytes);
    DictionaryBuilder sample = new DictionaryBuilder();
    for (TextBlock block : blocks) {
      block.addStartTo(sample, (int) (sampledBytes * block.textBytes() / bytes));
    }
    int slices = sample.size();
    sample.add(new byte[SymbolMatcher.PADDING], 0, SymbolMatcher.PADDING);
    SymbolMatcher learned = SymbolTrainer.train(sample.snapshot(), slices);
    learned.table().write(tables);
    tableCount++;
    bytesWithTable = 0;
    matcher = learned;
    return learned;
  }

  public void writeTables(ByteSink sink) {
    sink.putNumber(tableCount);
    sink.putBytes(tables.array(), 0, tables.size());
  }
}
