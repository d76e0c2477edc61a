package dev.daybook.loader.internal.source;

/**
 * A row that cannot be stored.
 *
 * @param line where it starts
 * @param reason what is wrong, and how to mend it
 * @param text the row as it was written
 */
public record BadRow(long line, String reason, String text) {}
