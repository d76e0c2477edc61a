package dev.daybook.storage.internal.read;

/** Something that the {@link StoreCache} keeps. The cache guards these counts. */
class CacheEntry {
  boolean resident;
  long lastUse;
  long summaryBytes;
  long pageBytes;

  /** Lets go of what {@link #pageBytes} counts. */
  void dropPages() {}

  /** Lets go of what a reader that is still open could read again. */
  void dropSummaries() {}

  /** Returns whether a reader depends on it, so that evicting it would free nothing. */
  boolean isPinned() {
    return false;
  }
}
