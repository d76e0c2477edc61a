package dev.daybook.loader.internal.json;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shapes of the last few lines that had to be parsed. It serves one thread. */
final class RecentShapes {
  private static final int KEPT = 8;

  private final List<LineShape> shapes = new ArrayList<>();
  private int next;

  /** Returns the shape that has just split the line, if one fits. */
  @Nullable LineShape match(byte[] bytes, int start, int end) {
    for (LineShape shape : shapes) {
      if (shape.matches(bytes, start, end)) {
        return shape;
      }
    }
    return null;
  }

  void learn(byte[] bytes, int start, int end, List<String> paths) {
    LineShape shape = LineShape.of(bytes, start, end, paths);
    if (shape != null && shapes.size() < KEPT) {
      shapes.add(shape);
    } else if (shape != null) {
      shapes.set(next, shape);
      next = (next + 1) % KEPT;
    }
  }
}
