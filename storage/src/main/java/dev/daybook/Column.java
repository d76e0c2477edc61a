package dev.daybook;

/**
 * A column of a table or a result.
 *
 * @param name the name, which matches without regard to letter case
 * @param type the type of its values
 */
public record Column(String name, DataType type) {}
