package dev.daybook.spark.internal.pushdown;

/** Daybook might answer an expression otherwise than Spark does, so it is left to Spark. */
public final class Unpushable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unpushable() {
    super("The expression cannot be pushed down", null, false, false);
  }

  static void unless(boolean pushable) {
    if (!pushable) {
      throw new Unpushable();
    }
  }
}
