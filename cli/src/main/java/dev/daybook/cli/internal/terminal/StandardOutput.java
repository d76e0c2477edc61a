package dev.daybook.cli.internal.terminal;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Standard output that reports failed writes, which {@code System.out} swallows. */
public final class StandardOutput extends OutputStream {
  /** The reader of the pipe has gone, as {@code head} does once it has its lines. */
  public static final class ClosedPipeException extends IOException {
    private static final long serialVersionUID = 1;

    public ClosedPipeException() {
      super("The pipe is closed");
    }
  }

  private final FileOutputStream out = new FileOutputStream(FileDescriptor.out);

  /** Returns whether a failure comes of nothing worse than a closed pipe. */
  public static boolean isClosedPipe(@Nullable Throwable failure) {
    return failure != null
        && (failure instanceof ClosedPipeException || isClosedPipe(failure.getCause()));
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    try {
      out.write(bytes, from, length);
    } catch (IOException failure) {
      throw isPipe(failure)
          ? new ClosedPipeException()
          : new IOException("Cannot write the output: " + failure.getMessage(), failure);
    }
  }

  /** The system translates its message, so the surer sign is that a pipe has no position. */
  private boolean isPipe(IOException failure) {
    try {
      out.getChannel().position();
      return String.valueOf(failure.getMessage()).contains("pipe");
    } catch (IOException noPosition) {
      return true;
    }
  }
}
