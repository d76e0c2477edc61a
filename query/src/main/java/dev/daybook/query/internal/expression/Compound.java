package dev.daybook.query.internal.expression;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression with children. One object may be the child of many, as the argument of {@code
 * nullif} and an alias are, so a short text can stand for a tree of any size. Everything here takes
 * time in step with the objects, not with that tree.
 */
public abstract sealed class Compound implements Expression
    permits Call, Case, Logical, InSet, Expression.Unplanned {
  /** Up to this size, meeting a part again costs less than remembering it. */
  static final int SMALL = 64;

  private static final int LARGEST_WRITTEN = 500;

  private static final int ALWAYS_WALKED = 10_000;
  private static final int MOST_VISITS_PER_PART = 8;

  private final List<Expression> children;
  private final int size;
  private final int depth;
  private final boolean holdsSubquery;
  private int hash;

  /** The number of objects in it, or 0 until that is needed. */
  private int partCount;

  /** One that is known to be equal. Threads may race to set it, since any such will do. */
  private Compound twin = this;

  Compound(List<Expression> children) {
    this.children = List.copyOf(children);
    long nodes = 1;
    int deepest = 0;
    boolean holds = this instanceof Unplanned;
    for (Expression child : children) {
      nodes += child.size();
      deepest = Math.max(deepest, child.depth());
      holds |= child.holdsSubquery();
    }
    size = (int) Math.min(nodes, Integer.MAX_VALUE);
    depth = deepest + 1;
    holdsSubquery = holds;
  }

  /** Returns what, with its class, type and children, says what it computes. */
  protected abstract Object operation();

  /** Writes it out for a message or a plan. */
  protected abstract String describe();

  @Override
  public final List<Expression> children() {
    return children;
  }

  @Override
  public final int size() {
    return size;
  }

  @Override
  public final int depth() {
    return depth;
  }

  @Override
  public final boolean isHuge() {
    if (size <= ALWAYS_WALKED) {
      return false;
    }
    partCount = partCount == 0 ? parts().size() : partCount;
    return size / MOST_VISITS_PER_PART > partCount;
  }

  @Override
  public final boolean holdsSubquery() {
    return holdsSubquery;
  }

  @Override
  public final void addSymbolsTo(Set<Symbol> symbols) {
    for (Expression part : size <= SMALL ? children : parts()) {
      if (size <= SMALL || part instanceof Symbol) {
        part.addSymbolsTo(symbols);
      }
    }
  }

  @Override
  @SuppressWarnings({"ReferenceEquality", "EqualsGetClass"})
  public final boolean equals(@Nullable Object object) {
    if (!(object instanceof Compound other) || getClass() != other.getClass()) {
      return false;
    } else if (twin == other.twin) {
      return true;
    }
    boolean isEqual =
        size == other.size
            && (size <= SMALL || hashCode() == other.hashCode())
            && operation().equals(other.operation())
            && type().equals(other.type())
            && children.equals(other.children);
    if (isEqual && size > SMALL) {
      twin = other.twin;
    }
    return isEqual;
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      int mixed = operation().hashCode();
      for (Expression child : children) {
        mixed = Integer.rotateLeft(mixed * 0x9E3779B9, 15) + child.hashCode();
      }
      hash = mixed == 0 ? 1 : mixed;
    }
    return hash;
  }

  @Override
  public final String toString() {
    return size <= LARGEST_WRITTEN ? describe() : "(a long expression)";
  }
}
