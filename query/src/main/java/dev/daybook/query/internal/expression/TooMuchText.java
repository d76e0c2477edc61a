package dev.daybook.query.internal.expression;

import dev.daybook.DaybookException;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.batch.VectorBuilder;

/** Says that the texts computed for some rows are too large to hold at once. Fewer rows may do. */
public final class TooMuchText extends DaybookException {
  /** What a kernel may make in one call, beyond what it is given. */
  public static final int KERNEL_BYTES = 4 << 20;

  private static final long KEPT_BYTES_PER_ROW = 128;
  private static final long serialVersionUID = 1;

  public TooMuchText() {
    super(Kind.LIMIT, "The texts that a function makes of some rows are too large to hold at once");
  }

  /** Returns whether results are short enough to remember, beside the arguments that gave them. */
  public static boolean mayKeep(VectorBuilder results, Vector... arguments) {
    return results.usedBytes() <= KEPT_BYTES_PER_ROW * results.size() + 4 * bytesOf(arguments);
  }

  /** Returns the bytes that the texts of some vectors already take. */
  public static long bytesOf(Vector... vectors) {
    long bytes = 0;
    for (Vector vector : vectors) {
      bytes += vector.isText() ? vector.dictionary().bytes().length : 0;
    }
    return bytes;
  }
}
