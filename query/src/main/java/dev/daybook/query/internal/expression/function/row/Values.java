package dev.daybook.query.internal.expression.function.row;

import static java.util.Objects.requireNonNull;

import dev.daybook.DaybookException;
import dev.daybook.core.batch.Vector;
import dev.daybook.core.spelling.Spellings;
import dev.daybook.core.value.OrderedDouble;
import dev.daybook.core.value.ValueText;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The arguments of a function in one row, decoded as they are asked for. None is null. */
public final class Values {
  private final @Nullable String[] compiledFrom;
  private final @Nullable Object[] compiled;
  private String compiledOptions = "";
  private Vector[] arguments = {};
  private int row;

  Values(int count) {
    compiledFrom = new String[count];
    compiled = new Object[count];
  }

  /** Moves to a row, and returns whether it has no null. */
  boolean moveTo(Vector[] arguments, int row) {
    this.arguments = arguments;
    this.row = row;
    for (Vector argument : arguments) {
      if (argument.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  public boolean has(int index) {
    return index < arguments.length;
  }

  public Object get(int index) {
    return requireNonNull(arguments[index].get(row));
  }

  public String text(int index) {
    return (String) get(index);
  }

  public String text(int index, String otherwise) {
    return has(index) ? text(index) : otherwise;
  }

  public long integer(int index) {
    return arguments[index].values()[row];
  }

  public long integer(int index, long otherwise) {
    return has(index) ? integer(index) : otherwise;
  }

  public double real(int index) {
    return OrderedDouble.decode(integer(index));
  }

  public LocalDate date(int index) {
    return (LocalDate) get(index);
  }

  public LocalDateTime time(int index) {
    return get(index) instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) get(index);
  }

  /** Lists the values for a message. */
  @Override
  public String toString() {
    return IntStream.range(0, arguments.length)
        .mapToObj(
            index ->
                get(index) instanceof String text
                    ? Spellings.quote(text)
                    : ValueText.of(get(index)))
        .collect(Collectors.joining(", "));
  }

  /** Returns a pattern or a format, which is compiled again only when its text changes. */
  public <T> T compiled(int index, Function<String, T> compiler) {
    return compiled(index, "", compiler);
  }

  /** Returns a function's only pattern, which is also compiled again when its options change. */
  @SuppressWarnings("unchecked") // One function always compiles an argument in the same way.
  public <T> T compiled(int index, String options, Function<String, T> compiler) {
    String text = text(index);
    if (!text.equals(compiledFrom[index]) || !options.equals(compiledOptions)) {
      try {
        compiled[index] = compiler.apply(text);
      } catch (DaybookException e) {
        // The statement is at fault, so a load must not count this as one bad row.
        throw e.kind() == DaybookException.Kind.LIMIT
            ? e
            : new DaybookException(DaybookException.Kind.BAD_QUERY, e.getMessage(), e);
      }
      compiledFrom[index] = text;
      compiledOptions = options;
    }
    return (T) requireNonNull(compiled[index]);
  }
}
