package dev.daybook.cli.internal.terminal;

/**
 * Where printed results end up.
 *
 * @param isTerminal whether a person reads them in a window, and not a file or a program
 * @param width the columns of the window
 */
public record Screen(boolean isTerminal, int width) {
  /** A file or a pipe, for which nothing is cut. */
  public static final Screen NONE = new Screen(false, Integer.MAX_VALUE);

  private static final int USUAL_WIDTH = 100;

  /** Returns a window of the given width, or of a usual one if the terminal reports none. */
  public static Screen window(int width) {
    return new Screen(true, width > 0 ? width : USUAL_WIDTH);
  }

  /** Returns the width for drawings, which need one in a file too. */
  public int drawingWidth() {
    return isTerminal ? width : USUAL_WIDTH;
  }
}
