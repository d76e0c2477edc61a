package dev.daybook.query.internal.expression;

import dev.daybook.DataType;
import java.util.Set;

/** A column of some step of a plan. It equals only itself; its name is for people. */
public final class Symbol implements Expression {
  private final Object label;
  private final DataType type;

  /** The label is turned into text only when a message or a plan shows it. */
  public Symbol(Object label, DataType type) {
    this.label = label;
    this.type = type;
  }

  public String name() {
    return label.toString();
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void addSymbolsTo(Set<Symbol> symbols) {
    symbols.add(this);
  }

  @Override
  public String toString() {
    return label.toString();
  }
}
