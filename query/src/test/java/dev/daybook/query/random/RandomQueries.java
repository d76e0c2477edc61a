package dev.daybook.query.random;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Queries of the tables {@code t} and {@code u} that have just one right answer. */
final class RandomQueries {
  /** A query, and whether the order of its rows is part of its answer. */
  record Question(String sql, boolean ordered) {}

  /** A SELECT whose first columns are exact and tell its rows apart from any that differ. */
  private record Body(String sql, int exactColumns, boolean large) {}

  private static final String[] DATE_KEYS = {
    "{year|quarter|month|day|week|isodow}(@{day|day|seen|seen|due})",
    "@{day|due}",
    "@seen::date",
    "date_trunc('{year|quarter|month|week}', @{day|seen})::date"
  };

  private static final String[] TOTALS = {
    "count(*)",
    "{count|sum|min|max}(@{qty|big|price|rate})",
    "sum(@{qty|price})",
    "{min|max|count}(@{day|seen})"
  };

  private static final String[] EXACT_AGGREGATES = {
    "count(*)",
    "count({|DISTINCT} {any})",
    "count(DISTINCT @{code|region|id|big|day})",
    "sum({||DISTINCT} {number})",
    "{min|max}({any})",
    "{bool_and|bool_or}({condition})",
    "percentile_disc(0.{0|25|5|75}) WITHIN GROUP (ORDER BY {number})"
  };

  private static final String[] ROUNDED_AGGREGATES = {
    "avg({||DISTINCT} {number})",
    "avg(@{qty|price})",
    "median({number}::double)",
    "{stddev|stddev_pop|variance|var_pop}({number})",
    "{covar_pop|covar_samp|regr_avgx|regr_avgy|regr_sxx|regr_count}(@{qty|price}, @{qty|rate|weight})",
    "percentile_cont(0.{1..9}) WITHIN GROUP (ORDER BY {number}::double {|DESC})"
  };

  private static final String ROWS = "ORDER BY {any} {|DESC}, id ROWS BETWEEN ";
  private static final String[] FRAMES = {
    "",
    "ORDER BY {any} {|DESC} {|NULLS FIRST}",
    ROWS + "{UNBOUNDED|0|1|5} PRECEDING AND {CURRENT ROW|2 FOLLOWING|UNBOUNDED FOLLOWING}",
    ROWS
        + "{4 PRECEDING AND 2 PRECEDING|1 FOLLOWING AND 3 FOLLOWING|CURRENT ROW AND UNBOUNDED FOLLOWING}",
    "ORDER BY {qty|price} {|DESC} RANGE BETWEEN {0..3} PRECEDING AND {CURRENT ROW|2 FOLLOWING}",
    "ORDER BY {day|seen} {|DESC} RANGE BETWEEN INTERVAL {0..9} DAY PRECEDING AND {CURRENT ROW|INTERVAL 2 DAY FOLLOWING}"
  };

  private final Dice dice;
  private final RandomTerms terms;
  private final RandomTerms joined;
  private final RandomJoins joins;

  RandomQueries(Dice dice, RandomTable table) {
    this.dice = dice;
    terms = new RandomTerms(dice, table, "");
    joined = new RandomTerms(dice, table, "t.", "u.");
    joins = new RandomJoins(dice, table);
  }

  String delete() {
    return terms.fill("DELETE FROM t WHERE {condition} AND id % {1|2|50|3000} = 0");
  }

  Question next() {
    Body body =
        switch (dice.between(0, 19)) {
          case 0, 1 -> rows(terms, from());
          case 2, 3, 4 -> totals();
          case 5, 6, 7 -> groups(terms, from());
          case 8 -> groupingSets();
          case 9 -> windows();
          case 10 -> dice.oneIn(2) ? groups(joined, join()) : rows(joined, join());
          case 11 -> nested();
          case 12 -> report();
          case 13 -> dice.oneIn(3) ? large() : report();
          default -> new Body(joins.next(), 0, false);
        };
    if (body.exactColumns == 0 || (!body.large && dice.oneIn(2))) {
      return new Question(body.sql, false);
    }
    String order =
        dice.shuffled(IntStream.rangeClosed(1, body.exactColumns).boxed().toList()).stream()
            .map(position -> position + terms.fill(" {|DESC} {||NULLS FIRST}"))
            .collect(Collectors.joining(", "));
    String limit =
        body.large || dice.oneIn(2)
            ? terms.fill(" LIMIT {0|1|10|10|300|300|200000} OFFSET {0|0|0|7}")
            : "";
    return new Question(body.sql + " ORDER BY " + order + limit, true);
  }

  private String from() {
    return terms.fill("t", "t WHERE {condition}", "t WHERE {condition} AND {condition}");
  }

  private String join() {
    return joined.fill("t {|LEFT} JOIN u ON ", "u {|LEFT} JOIN t ON ")
        + joined.fill(
            "t.id % 50 = u.id",
            "t.code = u.code AND t.qty = u.qty",
            "t.price = u.qty",
            "t.day = u.due AND t.region = u.region",
            "lower(t.region) = u.region AND u.id < 9",
            "t.seen::date = u.day AND t.qty = u.id")
        + joined.fill("", " AND {condition}")
        + joined.fill("", " WHERE {condition}");
  }

  private Body rows(RandomTerms of, String from) {
    List<String> values = dice.some(1, 4, () -> of.fill("{any}"));
    return new Body(select(dice.oneIn(4) ? "DISTINCT " : "", values, from), values.size(), true);
  }

  /** A query that stored totals can answer, wholly or in part. */
  private Body totals() {
    List<String> keys = dice.some(0, 2, () -> terms.fill(DATE_KEYS));
    // With one more column, it takes the totals by month.
    String other = dice.pick("", "", "region", "qty", "paid");
    if (!other.isEmpty() && dice.oneIn(2)) {
      keys.add(dice.pick(other, "coalesce(" + other + "::varchar, 'none') < '5'"));
    }
    String filter =
        terms.fill(
            "true",
            "{false|NULL|(SELECT count(*) FROM u) > 20}",
            "{day|seen} {compare} DATE {day}",
            "{day|seen} BETWEEN DATE {day} AND TIMESTAMP {instant}",
            "year({day|seen}) = year(DATE {day})",
            "{month|isodow|day}({day|seen}) {compare} {1..7}",
            "{day|seen} IS NULL");
    return grouped(
        keys,
        dice.some(
            1,
            3,
            () -> terms.fill(TOTALS) + terms.fill("", "", "", " FILTER (WHERE month(day) < 7)")),
        List.of(),
        "t WHERE "
            + filter
            + (other.isEmpty()
                ? ""
                : terms.fill("", " AND " + other + "::varchar {compare} {word}")),
        "");
  }

  private Body groups(RandomTerms of, String from) {
    return grouped(
        dice.some(
            0,
            3,
            () -> of.fill(dice.pick(DATE_KEYS), "@{region|code|qty|paid|price|big|seen}", "{any}")),
        dice.some(1, 3, () -> aggregate(of, dice.oneIn(3) ? TOTALS : EXACT_AGGREGATES)),
        dice.some(0, 1, () -> aggregate(of, ROUNDED_AGGREGATES)),
        from,
        of.fill("", "", " HAVING count(*) > {0..3}", " HAVING sum(@price) {compare} {0..900}"));
  }

  private String aggregate(RandomTerms of, String[] templates) {
    return of.fill(templates) + of.fill("", "", "", " FILTER (WHERE {condition})");
  }

  private static Body grouped(
      List<String> keys, List<String> exact, List<String> rounded, String from, String having) {
    String groupBy =
        keys.isEmpty()
            ? ""
            : IntStream.rangeClosed(1, keys.size())
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(", ", " GROUP BY ", ""));
    List<String> values = Stream.of(keys, exact, rounded).flatMap(List::stream).toList();
    return new Body(select("", values, from + groupBy + having), keys.size() + exact.size(), false);
  }

  private Body groupingSets() {
    String source = terms.fill("(SELECT *, {any} AS a, " + dice.pick(DATE_KEYS) + " AS b FROM t)");
    String sets =
        dice.pick(
            "ROLLUP (a, b)",
            "CUBE (a, b)",
            "a, ROLLUP (b)",
            "GROUPING SETS ((a), (b), ())",
            "GROUPING SETS ((a, b), (a))");
    return new Body(
        select(
            "",
            List.of("a", "b", "grouping(a, b)", terms.fill(TOTALS), terms.fill(EXACT_AGGREGATES)),
            source + " GROUP BY " + sets),
        5,
        false);
  }

  private Body windows() {
    List<String> values = dice.some(1, 2, this::window);
    values.add(0, "id");
    return new Body(
        select(
            "",
            values,
            terms.fill("t WHERE id < 400", "t WHERE id < 5000 AND id % 7 = 0 AND {condition}")),
        1,
        false);
  }

  private String window() {
    String over = " OVER (" + dice.pick("", "PARTITION BY region ", "PARTITION BY {any} ");
    return terms.fill(
        "{rank|dense_rank|percent_rank|cume_dist}()" + over + "ORDER BY {any} {|DESC})",
        dice.pick(
                "row_number()",
                "ntile({1..7})",
                "{lag|lead}({any})",
                "{lag|lead}({any}, {0..3} IGNORE NULLS)",
                "{lag|lead}({decimal}, {0..3}, 0)")
            + over
            + "ORDER BY {any}, id)",
        dice.pick(
                "{first_value|last_value}({any} {|IGNORE NULLS})",
                "nth_value({any}, {1..4} {|IGNORE NULLS})")
            + over
            + FRAMES[dice.between(2, 3)]
            + ")",
        "{sum|avg|count|min|max}({|||DISTINCT} {number})" + over + dice.pick(FRAMES) + ")",
        "{min|max|count}({any}) FILTER (WHERE {condition})" + over + dice.pick(FRAMES) + ")",
        "{median|var_pop}({double})" + over + dice.pick(FRAMES) + ")");
  }

  private Body nested() {
    return new Body(
        terms.fill(
            "SELECT count(*), sum(price) FROM t WHERE {qty|id|price} {|NOT} IN (SELECT qty FROM u WHERE {condition})",
            "SELECT count(*), max(id) FROM t WHERE region {|NOT} IN (SELECT {text} FROM u)",
            "SELECT count(*), min(code) FROM t WHERE day {compare} (SELECT {min|max}({date}) FROM u)",
            "SELECT k, sum(v) FROM (SELECT {int} AS k, {decimal} AS v FROM t UNION ALL SELECT qty, {int} FROM u) WHERE k {compare} 3 GROUP BY ALL",
            "SELECT k, count(DISTINCT v) FROM (SELECT {text} AS k, {text} AS v FROM u UNION ALL SELECT region, code FROM t) GROUP BY ALL",
            "SELECT {int}, {text} FROM t {UNION|EXCEPT|INTERSECT} SELECT qty, region FROM t WHERE {condition}",
            "SELECT {any} AS k, 0, {arg_min|arg_max}({any}, id), {arg_min|arg_max}(id, code || '/' || id) FROM t GROUP BY 1",
            "SELECT {any} AS k, 0, {first|last|any_value}({any} ORDER BY {any} {|DESC} {|NULLS FIRST}, id) FROM t GROUP BY 1",
            "SELECT {any} AS k, 0, string_agg({text}, ';' ORDER BY {any} {|DESC}, id) FROM t GROUP BY 1",
            "SELECT id % 3, 0, {corr|regr_slope|regr_intercept|regr_r2}(id, id * id % 1000) FROM t GROUP BY 1 HAVING count(*) > 5",
            "SELECT k, count(*) FROM (SELECT k, v, mode(v) OVER (PARTITION BY k) AS m FROM (SELECT {any} AS k, {any} AS v FROM t)) WHERE v = m GROUP BY 1",
            "WITH m AS (SELECT month(day) AS k, sum({decimal}) AS v FROM t GROUP BY 1) SELECT a.k, a.v - b.v FROM m a LEFT JOIN m b ON a.k = b.k + 1",
            "SELECT n, count(*) FROM (SELECT {any} AS k, count(*) AS n FROM t GROUP BY 1) WHERE n > 1 OR k IS NULL GROUP BY n",
            "SELECT year(day), sum(sum(price)) OVER (ORDER BY year(day)) FROM t WHERE {condition} GROUP BY 1",
            "SELECT region, id FROM t QUALIFY row_number() OVER (PARTITION BY region ORDER BY {any}, id) <= 2",
            "SELECT sum(qty), count(*) FROM (SELECT *, {any} AS k FROM t ORDER BY k DESC, id LIMIT {1..5000}) WHERE {condition}"),
        2,
        false);
  }

  /**
   * DuckDB orders nulls in tuples and names a pivot's columns in its own way, so neither is asked.
   */
  private Body report() {
    String known = " FROM t WHERE qty IS NOT NULL AND day IS NOT NULL AND region IS NOT NULL AND ";
    return new Body(
        terms.fill(
            "PIVOT (SELECT {any} AS k, quarter({date}) AS q, {decimal} AS v FROM t) ON q USING {sum|min|count}(v), count(*)",
            "PIVOT t ON {paid|region} USING {sum|max}({number}) GROUP BY {qty|day}",
            "PIVOT t ON paid, quarter(day) IN (1, 4) USING count(DISTINCT {any}) GROUP BY region",
            "FROM (SELECT region, paid, qty, price FROM t WHERE {condition}) PIVOT ({sum|max}(price) FOR qty IN (1, {2..9}, NULL))",
            "UNPIVOT (SELECT id, {decimal} AS a, qty, {int} AS c FROM t WHERE id < 900) ON a, qty, c",
            "SELECT k, count(*), min(v) FROM t UNPIVOT {|INCLUDE NULLS} (v FOR k IN (day, due)) WHERE region {compare} {word} GROUP BY k",
            "SELECT DISTINCT ON ({region|qty|day}, k) id, {any} AS k FROM t ORDER BY {price|code|seen} {|DESC}, id",
            "SELECT count(*), min(id)" + known + "(day, qty) {compare} (DATE {day}, {0..5})",
            "SELECT count(*), min(id)"
                + known
                + "(region, month(day), id) {compare} ({word}, qty, {0..99})",
            "SELECT count(*), min(id)"
                + known
                + "(region, qty) {|NOT} IN (({word}, {0..3}), ({word}, {0..3}))",
            "SELECT {any} AS k, count(DISTINCT ({any}, {any})) FROM t GROUP BY 1",
            "SELECT count(DISTINCT (code, {any}, qty)) FILTER (WHERE {condition}) FROM t",
            "SELECT id, count(DISTINCT (region, paid)) OVER w, sum(qty) OVER (w ROWS 2 PRECEDING) FROM t WHERE id < 400 WINDOW w AS (ORDER BY {any}, id)",
            "SELECT id, region FROM u UNION {|ALL} BY NAME SELECT {text} AS region, qty FROM t WHERE id < 900",
            "SELECT column_name, min, max, count FROM (SUMMARIZE SELECT day, qty, price, code FROM t WHERE {condition})"),
        0,
        false);
  }

  /** Expressions that are large enough to share their parts, or to be computed in slices. */
  private Body large() {
    String type = dice.pick("{int}", "{decimal}", "{text}", "{date}", "{condition}");
    StringBuilder aliases = new StringBuilder(terms.fill(type + " AS a0"));
    for (int next = 1; next <= 6; next++) {
      aliases.append(
          terms
              .fill(
                  ", nullif(#, " + type + ")",
                  ", coalesce(#, " + type + ")",
                  ", CASE WHEN {condition} THEN # WHEN {condition} THEN " + type + " ELSE # END",
                  ", CASE # WHEN " + type + " THEN " + type + " ELSE # END",
                  ", CASE WHEN # BETWEEN "
                      + type
                      + " AND "
                      + type
                      + " THEN "
                      + type
                      + " ELSE # END")
              .replace("#", "a" + (next - 1)));
      aliases.append(" AS a").append(next);
    }
    String arms =
        String.join(
            " OR ", dice.some(60, 120, () -> terms.fill("(id % 97 = {0..96} AND {condition})")));
    return new Body(
        dice.pick(
            "SELECT a6, a4, count(*) FROM (SELECT " + aliases + " FROM t) GROUP BY ALL",
            "SELECT count(*), min(id) FROM (SELECT id, " + aliases + " FROM t) WHERE a6 <> a3",
            "SELECT count(*), min(id) FROM t WHERE " + arms,
            "SELECT CASE WHEN "
                + arms
                + " THEN code ELSE region END, sum(price) FROM t GROUP BY 1"),
        0,
        false);
  }

  private static String select(String distinct, List<String> values, String from) {
    return "SELECT " + distinct + String.join(", ", values) + " FROM " + from;
  }
}
