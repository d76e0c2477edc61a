package dev.daybook.query.random;

import dev.daybook.core.value.ValueText;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Expressions that mean the same in both dialects and round nowhere. A template names what goes
 * into it: {@code {int}} is any whole number, and {@code {a|b}} one of some words.
 */
final class RandomTerms {
  static final List<String> TYPES =
      List.of("int", "decimal", "double", "text", "date", "time", "condition");

  private static final Pattern SLOT = Pattern.compile("\\{([^{}]*)}");

  private static final Map<String, List<String>> LEAVES =
      Map.of(
          "int",
              List.of(
                  "@qty",
                  "@qty",
                  "@id",
                  "{year|quarter|month|day}(@{day|day|seen|due})",
                  "{0..12}"),
          "decimal", List.of("@price", "@price", "@rate", "{money}"),
          "double", List.of("@weight"),
          "text", List.of("@region", "@region", "@code", "{word}"),
          "date", List.of("@day", "@day", "@day", "@due", "@seen::date", "DATE {day}"),
          "time", List.of("@seen", "@seen", "@seen", "TIMESTAMP {instant}"),
          "condition",
              List.of(
                  "@paid",
                  "{true|false|NULL::boolean|1 = 0}",
                  "@{day|seen|due} {compare} DATE {day}",
                  "@{day|due} {compare} {day}",
                  "@{day|seen|due} BETWEEN DATE {day} AND DATE {day}",
                  "@{day|seen} {compare} TIMESTAMP {instant}",
                  "year(@{day|seen|due}) {compare} year(DATE {day})",
                  "{month|quarter}(@{day|seen|due}) {compare} {1..4}",
                  "@qty {compare} {-2..9}",
                  "@{price|qty|rate|weight} {compare} {money}",
                  "@big {compare} {0|1000000000000000000}",
                  "@id {compare} {0..9000}",
                  "@{region|code} {compare} {word}",
                  "@region {|NOT} IN ({word}, {word}, {word|NULL})",
                  "@qty {|NOT} IN ({0..9}, {0..9}, {3|-1|NULL})",
                  "@day IN (DATE {day}, DATE {day})",
                  "@{day|seen|due|qty|price|region|code|paid} IS {|NOT} NULL"));

  private static final Map<String, List<String>> BRANCHES =
      Map.of(
          "int",
              List.of(
                  "({int} {+|-} {int})::bigint",
                  "({int}::bigint * {-3..5})",
                  "({int} {%|//} {2|3|7|-4})",
                  "abs({int})",
                  "(- {int}::bigint)",
                  "length({text})",
                  "strpos({text}, {word})",
                  "({date} - {date})",
                  "{year|quarter|month|day|week|isoyear|isodow|dayofweek|dayofyear|yearweek}({date})",
                  "EXTRACT({year|month|week|dow|hour|minute|second} FROM {time})",
                  "date_diff('{year|quarter|month|day}', {date}, {date})",
                  "date_sub('{year|quarter|month|week|day|hour}', {time}, {time})",
                  "{decade|century|days_in_month}({date})",
                  "{ascii|strlen|len}({text})",
                  "gcd({int}, {0..12})",
                  "{floor|ceil|round|trunc}({int} / {2|3|-7})::bigint",
                  "({condition})::int",
                  "{decimal}::bigint"),
          "decimal",
              List.of(
                  "({decimal} {+|-} {decimal})",
                  "({decimal}::decimal(24,4) * {int})::decimal(26,4)",
                  "(@price::decimal(20,2) * @rate)",
                  "round({decimal}, {0..3})",
                  "{floor|ceil|abs|trunc}({decimal})",
                  "{decimal}::decimal(24,{0..5})",
                  "({decimal} {+|-} {int})"),
          "double",
              List.of(
                  "({double} {+|-} {double})",
                  "({double} * {0..4})",
                  "{round|floor|ceil|abs}({double})",
                  "{int}::double",
                  "round_even({int} / 2, 0)::double",
                  "({int} / {2|4|-8})"),
          "text",
              List.of(
                  "{lower|upper|trim|ltrim|rtrim}({text})",
                  "({text} || {text})",
                  "concat({text}, {int})",
                  "substring({text}, {1..4}, {0..5})",
                  "{left|right}({text}, {-2..3})",
                  "{lpad|rpad}({text}, {0..9}, 'xy')",
                  "replace({text}, '{e|st|c1}', {word})",
                  "split_part({text}, '{ |t|1}', {1..2})",
                  "concat_ws('{-|, }', {text}, {int}, {date})",
                  "{reverse|strip_accents|md5|url_encode}({text})",
                  "repeat({text}, {-1..3})",
                  "translate({text}, 'est', '{E|xyz|ts}')",
                  "printf('%{|-|0|+}{1..9}d %{|-}{1..9}s', {int}::bigint, {text})",
                  "printf('%{|,}.{0..3}f', @weight)",
                  "{int}::varchar",
                  "{date}::varchar",
                  "strftime({date}, '{%Y-%m|%b %d|%G-W%V|%a %j}')",
                  "strftime({time}, '{%H:%M|%Y %I %p}')"),
          "date",
              List.of(
                  "date_trunc('{year|quarter|month|week|day}', {date})::date",
                  "date_trunc('{year|quarter|month|week|day}', {time})::date",
                  "({date} {+|-} INTERVAL {0..14} {YEAR|MONTH|WEEK|DAY})::date",
                  "({date} {+|-} {0..400})",
                  "last_day({date})",
                  "time_bucket(INTERVAL {1..5} {YEAR|MONTH|WEEK|DAY}, {date})",
                  "strptime(strftime({date}, '%G %V %u'), '%G %V %u')::date",
                  "{time}::date",
                  "({date} + coalesce(@qty, 1)::int)"),
          "time",
              List.of(
                  "date_trunc('{month|day|hour|minute|second}', {time})::timestamp",
                  "({time} {+|-} INTERVAL {0..40} {MONTH|DAY|HOUR|MINUTE})",
                  "time_bucket(INTERVAL {1..40} {DAY|HOUR|MINUTE}, {time}::timestamp)",
                  "{date}::timestamp"),
          "condition",
              List.of(
                  "({condition} AND {condition})",
                  "({condition} AND {condition})",
                  "({condition} OR {condition})",
                  "(NOT {condition})",
                  "{int} {compare} {int}",
                  "{decimal} {compare} {decimal}",
                  "{decimal} {compare} {int}",
                  "{double} {compare} {double}",
                  "{text} {compare} {text}",
                  "{date} {compare} {date}",
                  "{time} {compare} {time}",
                  "{date} {compare} {time}",
                  "{int} {|NOT} BETWEEN {int} AND {int}",
                  "{int} {|NOT} IN ({int}, {0..5})",
                  "{any} IS {|NOT} NULL",
                  "{text} {|NOT} {LIKE|ILIKE} '{%st|e%|%t%s%|_ast|%1_|%|c_%2}'",
                  "{int} IS {|NOT} DISTINCT FROM {int}",
                  "({condition}) IS {|NOT} {TRUE|FALSE}"));

  private static final List<String> BRANCHES_OF_ANY_TYPE =
      List.of(
          "coalesce({same}, {same})",
          "nullif({same}, {same})",
          "CASE WHEN {condition} THEN {same} END",
          "CASE WHEN {condition} THEN {same} WHEN {condition} THEN {same} ELSE {same} END",
          "{least|greatest}({same}, {same})");

  private final Dice dice;
  private final RandomTable table;
  private final List<String> qualifiers;

  /** Each column gets one of the qualifiers before its name. */
  RandomTerms(Dice dice, RandomTable table, String... qualifiers) {
    this.dice = dice;
    this.table = table;
    this.qualifiers = List.of(qualifiers);
  }

  /** Fills in one of the templates. */
  String fill(String... templates) {
    return fill(dice.pick(templates), "int", dice.pick(0, 0, 1, 1, 2, 3));
  }

  private String fill(String template, String sameType, int depth) {
    String filled =
        SLOT.matcher(template)
            .replaceAll(slot -> Matcher.quoteReplacement(slot(slot.group(1), sameType, depth)));
    return Pattern.compile("@").matcher(filled).replaceAll(at -> dice.pickFrom(qualifiers));
  }

  private String slot(String name, String sameType, int depth) {
    if (name.contains("|")) {
      String word = dice.pick(name.split("\\|", -1));
      return word.equals("word") ? slot(word, sameType, depth) : word;
    }
    if (name.contains("..")) {
      String[] ends = name.split("\\.\\.", -1);
      return String.valueOf(dice.between(Integer.parseInt(ends[0]), Integer.parseInt(ends[1])));
    }
    return switch (name) {
      case "compare" -> dice.pick("=", "<>", "<", "<=", ">", ">=");
      case "money" -> BigDecimal.valueOf(dice.between(0, 900), dice.between(1, 3)).toString();
      case "word" -> "'" + (dice.oneIn(4) ? table.code() : dice.pickFrom(RandomTable.WORDS)) + "'";
      case "day" -> "'" + table.date() + "'";
      case "instant" -> "'" + ValueText.of(table.time()) + "'";
      case "any" -> term(dice.pickFrom(TYPES), depth);
      case "number" -> term(dice.pick("int", "decimal", "double"), depth);
      case "same" -> term(sameType, depth);
      default -> term(name, depth);
    };
  }

  private String term(String type, int depth) {
    List<String> templates =
        depth == 0 || dice.oneIn(4)
            ? LEAVES.get(type)
            : dice.oneIn(5) ? BRANCHES_OF_ANY_TYPE : BRANCHES.get(type);
    return "(" + fill(dice.pickFrom(templates), type, Math.max(0, depth - 1)) + ")";
  }
}
