package dev.daybook.query.internal.expression;

import dev.daybook.DataType;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column of some step of a plan. It equals only itself; its name is for people. */
public final class Symbol implements Expression {
  /** For more symbols than this, an index of a layout is quicker than a search for each. */
  private static final int MOST_SEARCHED = 32;

  private final Object label;
  private final DataType type;
  private final boolean isOuterReference;
  private final Set<ZoneId> zones;
  private final @Nullable Expression source;

  /** The label is turned into text only when a message or a plan shows it. */
  public Symbol(Object label, DataType type) {
    this(
        label,
        type,
        label instanceof Expression value && type.equals(DataType.TIMESTAMP)
            ? value.zones()
            : Set.of());
  }

  /** Takes the zones of the tables that its times come from. */
  public Symbol(Object label, DataType type, Set<ZoneId> zones) {
    this(label, type, zones, false, null);
  }

  private Symbol(
      Object label,
      DataType type,
      Set<ZoneId> zones,
      boolean isOuterReference,
      @Nullable Expression source) {
    this.source = source;
    this.zones = type.equals(DataType.TIMESTAMP) ? zones : Set.of();
    this.label = label;
    this.type = type;
    this.isOuterReference = isOuterReference;
  }

  /** Returns a new column that will hold a value. */
  public static Symbol of(Expression value) {
    return new Symbol(value, value.type());
  }

  /** Returns what a subquery calls a column of the query around it. */
  public static Symbol outerReference(Symbol column) {
    return new Symbol(column, column.type(), column.zones, true, null);
  }

  /** Returns a new column like this one, with a {@link #source}. */
  public Symbol withSource(@Nullable Expression source) {
    return new Symbol(label, type, zones, false, source);
  }

  /**
   * Returns the same value in a form that tells the binder more than its type does, if there is
   * one: a bare NULL, or a quotient of other columns of the same rows.
   */
  public @Nullable Expression source() {
    return source;
  }

  @Override
  public Set<ZoneId> zones() {
    return zones;
  }

  public boolean isOuterReference() {
    return isOuterReference;
  }

  /** Returns the place of each symbol in a layout. */
  public static int[] positions(List<Symbol> symbols, List<Symbol> layout) {
    int[] positions = new int[symbols.size()];
    Map<Symbol, Integer> index = positions.length > MOST_SEARCHED ? new HashMap<>() : null;
    for (int place = 0; index != null && place < layout.size(); place++) {
      index.putIfAbsent(layout.get(place), place);
    }
    for (int i = 0; i < positions.length; i++) {
      positions[i] =
          index == null ? layout.indexOf(symbols.get(i)) : index.getOrDefault(symbols.get(i), -1);
    }
    return positions;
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
