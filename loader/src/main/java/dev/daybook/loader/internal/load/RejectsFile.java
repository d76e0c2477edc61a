package dev.daybook.loader.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.DaybookException;
import dev.daybook.loader.internal.input.Input;
import dev.daybook.loader.internal.input.Refusal;
import dev.daybook.loader.internal.source.BadRow;
import dev.daybook.query.contract.output.AtomicFile;
import dev.daybook.query.contract.output.CsvCell;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;

/**
 * Collects bad rows from several threads, in the order of their pieces. The file has the columns
 * {@code file,line,reason,row}, and takes its name only when the load is about to commit.
 */
final class RejectsFile implements AutoCloseable {
  private final Path target;
  private final AtomicFile output;
  private final Writer writer;
  private final BitSet finished = new BitSet();

  RejectsFile(Path target) {
    this.target = target;
    try {
      output = new AtomicFile(target);
      writer = new BufferedWriter(new OutputStreamWriter(output.out(), UTF_8));
      writer.write("file,line,reason,row\n");
    } catch (FileSystemException e) {
      throw unwritable(e);
    } catch (IOException explained) {
      throw new DaybookException(
          DaybookException.Kind.IO, String.valueOf(explained.getMessage()), explained);
    }
  }

  /** Refuses a rejects file that would take the place of a file being loaded. */
  static void checkIsNoInput(Path target, List<Input> inputs) {
    try {
      for (Input input : inputs) {
        if (Files.exists(target) && Files.isSameFile(target, input.path())) {
          throw Refusal.of("--rejects would overwrite " + input.name() + ", which is being loaded");
        }
      }
    } catch (IOException e) {
      throw Refusal.cannot("write the rejects file " + target, e);
    }
  }

  /** Writes rows of a piece, once all earlier pieces are finished. */
  synchronized void write(int piece, String file, List<BadRow> rows) {
    try {
      while (finished.nextClearBit(0) < piece) {
        wait();
      }
      for (BadRow row : rows) {
        String reason = CsvCell.text(row.reason(), true);
        writer.write(
            CsvCell.text(file, true)
                + ","
                + row.line()
                + ","
                + reason
                + ","
                + CsvCell.text(row.text(), true)
                + "\n");
      }
    } catch (IOException e) {
      throw unwritable(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DaybookException(DaybookException.Kind.CANCELLED, "Cancelled", e);
    }
  }

  /** Lets later pieces write. Every piece that was started must come here, even if it failed. */
  synchronized void finish(int piece) {
    finished.set(piece);
    notifyAll();
  }

  void publish() {
    try {
      writer.flush();
      output.commit();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Removes what was not published. */
  @Override
  public void close() {
    try {
      output.close();
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private DaybookException unwritable(IOException cause) {
    return Refusal.cannot("write the rejects file " + target, cause);
  }
}
