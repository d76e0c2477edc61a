package dev.daybook.loader.internal.column;

/** Stops a load whose first rows suggested a {@link Reading} that a later row does not fit. */
public final class WrongGuess extends RuntimeException {
  private static final long serialVersionUID = 1;

  WrongGuess() {
    super(null, null, false, false);
  }
}
