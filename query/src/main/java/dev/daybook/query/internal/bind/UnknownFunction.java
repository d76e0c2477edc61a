package dev.daybook.query.internal.bind;

import dev.daybook.DaybookException;
import dev.daybook.core.value.Names;
import dev.daybook.query.internal.sql.syntax.Term;
import java.util.List;

/** Words the error for a function that Daybook does not have. */
final class UnknownFunction {
  private UnknownFunction() {}

  static DaybookException error(Term.Call call) {
    return call.place()
        .error(
            DaybookException.Kind.NOT_FOUND,
            "There is no function \"" + call.name() + "\"." + advice(call.name()));
  }

  /** A function of another dialect is no typing mistake, so the nearest name would mislead. */
  private static String advice(String name) {
    return switch (name) {
      case "list", "array_agg" -> " Use string_agg.";

      case "dateadd", "to_days", "to_weeks", "to_months", "to_years" ->
          " Write day + INTERVAL 3 DAY, or day + INTERVAL (n) MONTH.";
      case "age" -> " Use date_sub('year', earlier, later).";
      case "to_char", "date_format" -> " Use strftime(day, '%Y-%m'), or format('{:,.2f}', total).";
      case "to_date" -> " Use strptime, or CAST.";
      case "string_split", "str_split", "split" -> " Use split_part.";
      default -> Names.suggest(name, withSameInitial(name));
    };
  }

  /** Among so many short names, some other one is always within two letters. */
  private static List<String> withSameInitial(String name) {
    return Binder.functionNames().stream()
        .filter(known -> known.regionMatches(0, name, 0, 1))
        .toList();
  }
}
