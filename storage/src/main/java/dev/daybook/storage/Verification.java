package dev.daybook.storage;

import java.util.List;

/**
 * What {@link Store#verify} found.
 *
 * @param tables the tables that it read
 * @param bytes the size of the column files that it read
 * @param problems a message for each file that is damaged or missing
 */
public record Verification(int tables, long bytes, List<String> problems) {
  /** Returns whether nothing is damaged or missing. */
  public boolean isSound() {
    return problems.isEmpty();
  }
}
