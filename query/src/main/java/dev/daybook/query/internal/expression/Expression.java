package dev.daybook.query.internal.expression;

import dev.daybook.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A typed expression. Two that are equal give the same values. */
public sealed interface Expression permits Symbol, Constant, Compound {
  /** A subquery, which the optimizer turns into a join before anything is computed. */
  abstract non-sealed class Unplanned extends Compound {
    public static final String TOO_MANY_ROWS =
        "A subquery stands for one value, but gave more than one row. Use IN, an aggregate or LIMIT 1.";

    protected Unplanned(List<Expression> children) {
      super(children);
    }
  }

  DataType type();

  default List<Expression> children() {
    return List.of();
  }

  default Expression withChildren(List<Expression> children) {
    return this;
  }

  /** Replaces the outermost parts for which the rule gives an expression. */
  default Expression replace(Function<Expression, @Nullable Expression> rule) {
    return new Replacement(rule).in(this);
  }

  /** Returns itself and what is in it, from the left, with a part that is shared listed once. */
  default List<Expression> parts() {
    List<Expression> parts = new ArrayList<>();
    addParts(this, parts, Collections.newSetFromMap(new IdentityHashMap<>()));
    return parts;
  }

  private static void addParts(Expression part, List<Expression> parts, Set<Expression> seen) {
    if (part instanceof Constant || seen.add(part)) {
      parts.add(part);
      for (Expression child : part.children()) {
        addParts(child, parts, seen);
      }
    }
  }

  default boolean holdsSubquery() {
    return false;
  }

  /** Returns whether it reads some of these symbols, and no other. */
  default boolean readsOnly(Set<Symbol> available) {
    Set<Symbol> read = symbols();
    return !read.isEmpty() && available.containsAll(read);
  }

  /** Puts expressions in place of the symbols that they define. */
  default Expression substitute(Map<Symbol, ? extends Expression> definitions) {
    return replace(part -> part instanceof Symbol ? definitions.get(part) : null);
  }

  static List<Expression> substitute(
      List<? extends Expression> expressions, Map<Symbol, ? extends Expression> definitions) {
    Replacement replacement =
        new Replacement(part -> part instanceof Symbol ? definitions.get(part) : null);
    List<Expression> substituted = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      substituted.add(replacement.in(expression));
    }
    return substituted;
  }

  /** Returns the symbols that it reads, in the order of their first use. */
  default Set<Symbol> symbols() {
    Set<Symbol> symbols = new LinkedHashSet<>();
    addSymbolsTo(symbols);
    return symbols;
  }

  default void addSymbolsTo(Set<Symbol> symbols) {}

  /** Returns the zones of the tables whose timestamps it reads, as far as they are known. */
  default Set<ZoneId> zones() {
    return zones(children());
  }

  static Set<ZoneId> zones(List<? extends Expression> expressions) {
    Set<ZoneId> zones = new HashSet<>();
    for (Symbol symbol : symbols(expressions, List.of())) {
      zones.addAll(symbol.zones());
    }
    return zones;
  }

  /**
   * Returns the number of nodes, counting a shared one each time it is used, as far as an int can.
   */
  default int size() {
    return 1;
  }

  default int depth() {
    return 1;
  }

  /** Returns whether a walk that meets a shared part at each of its uses might not end in time. */
  default boolean isHuge() {
    return false;
  }

  static List<DataType> types(List<? extends Expression> expressions) {
    List<DataType> types = new ArrayList<>(expressions.size());
    for (Expression expression : expressions) {
      types.add(expression.type());
    }
    return types;
  }

  /** Writes some expressions, or calls or keys, with commas between them. */
  static String list(List<?> items) {
    return items.stream().map(Object::toString).collect(Collectors.joining(", "));
  }

  /** Returns the symbols that some expressions read, with some others. */
  static Set<Symbol> symbols(List<? extends Expression> expressions, Collection<Symbol> others) {
    Set<Symbol> symbols = new LinkedHashSet<>(others);
    for (Expression expression : expressions) {
      expression.addSymbolsTo(symbols);
    }
    return symbols;
  }
}
