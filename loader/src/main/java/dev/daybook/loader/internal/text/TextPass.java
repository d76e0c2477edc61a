package dev.daybook.loader.internal.text;

import dev.daybook.DaybookException;
import dev.daybook.loader.internal.input.Refusal;
import dev.daybook.loader.internal.source.Pass;
import dev.daybook.loader.internal.source.RowHandler;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/** Reads a text file: threads take turns to fetch a chunk, and split theirs side by side. */
public final class TextPass implements Pass {
  /** More than a file's size can grow by being unpacked or decoded, as a rule. */
  private static final int EXPANSION = 16;

  private final TextFile file;
  private final RowSyntax syntax;
  private final InputStream in;
  private final Chunker chunker;
  private final AtomicLong position = new AtomicLong();
  private int pieces;

  public TextPass(TextFile file, RowSyntax syntax, int pieceBytes) {
    this.file = file;
    this.syntax = syntax;
    try {
      in = file.open(position::set);
    } catch (IOException e) {
      throw unreadable(e);
    }
    int chunkBytes = (int) Math.min(pieceBytes, EXPANSION * (file.input().size() + 1));
    chunker = new Chunker(in, syntax, file.input().name(), file.line(), chunkBytes);
  }

  @Override
  public Reader newReader() {
    Chunk chunk = new Chunk();
    RowSyntax.Splitter splitter = syntax.newSplitter();
    return new Reader() {
      @Override
      public int claim() {
        return fetch(chunk);
      }

      @Override
      public void read(RowHandler handler) {
        file.validate(chunk, chunk.end);
        splitter.split(chunk, handler);
      }
    };
  }

  @Override
  public boolean isExhausted() {
    return chunker.isExhausted();
  }

  @Override
  public double progress() {
    return Math.min(1, position.get() / (double) Math.max(1, file.input().size()));
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private synchronized int fetch(Chunk chunk) {
    try {
      return chunker.next(chunk) ? pieces++ : END;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private DaybookException unreadable(IOException cause) {
    return Refusal.cannot("read " + file.input().name(), cause);
  }
}
