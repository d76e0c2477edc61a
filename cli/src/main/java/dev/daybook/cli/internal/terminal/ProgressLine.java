package dev.daybook.cli.internal.terminal;

/** One line of a terminal that shows how far a long job is, and is wiped when the job ends. */
public final class ProgressLine implements AutoCloseable {
  private static final long NANOS_BETWEEN_DRAWINGS = 100_000_000;
  private static final int BAR_WIDTH = 24;

  private final Console console;
  private final String job;
  private long nextDrawing = System.nanoTime();
  private int drawnWidth;

  public ProgressLine(Console console, String job) {
    this.console = console;
    this.job = job;
  }

  /** Shows that {@code done} of {@code total} are done. Any thread may call this, at any rate. */
  public synchronized void update(long done, long total, String detail) {
    long now = System.nanoTime();
    if (!console.showsProgress() || (now - nextDrawing < 0 && done != total)) {
      return;
    }
    nextDrawing = now + NANOS_BETWEEN_DRAWINGS;
    draw(job + " " + (total > 0 ? bar(Math.min(1, (double) done / total)) : "") + detail);
  }

  @Override
  public synchronized void close() {
    if (drawnWidth > 0) {
      draw("");
      console.err().print('\r');
      console.err().flush();
    }
  }

  private static String bar(double share) {
    int filled = (int) (share * BAR_WIDTH);
    return "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled) + " " + (int) (share * 100) + "%  ";
  }

  private void draw(String text) {
    String line = ScreenText.cut(text, console.screen().width() - 1);
    console.err().print("\r" + line + " ".repeat(Math.max(0, drawnWidth - line.length())));
    console.err().flush();
    drawnWidth = line.length();
  }
}
