package dev.daybook.query.internal.aggregate;

/** An accumulator that knows which groups have had a value. */
public interface Witness {
  boolean hasValue(int group);
}
