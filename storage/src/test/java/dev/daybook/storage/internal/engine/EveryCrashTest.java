package dev.daybook.storage.internal.engine;

import org.junit.jupiter.api.Tag;

/** Stops each kind of change at every one of its file operations. */
@Tag("long")
class EveryCrashTest extends CrashTest {
  @Override
  int stride() {
    return 1;
  }
}
