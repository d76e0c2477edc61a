package dev.daybook.bench.measure;

import dev.daybook.bench.data.Question;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * Times queries on several connections. Every round runs every query on each connection in turn, so
 * that no query has the compiled code or the caches to itself.
 */
public final class Race {
  private static final int WARM_UP_ROUNDS = 10;
  private static final int ROUNDS = 15;
  private static final double TURN_SECONDS = 0.1;

  private record Entry(Question question, Connection connection) {}

  private final Map<Entry, Samples> samples = new LinkedHashMap<>();

  public void enter(Question question, Connection connection) {
    samples.put(new Entry(question, connection), new Samples());
  }

  /** In its turn, a query runs again and again for a tenth of a second, and at least once. */
  public void run() throws Exception {
    Fetcher fetcher = new Fetcher();
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (Map.Entry<Entry, Samples> entered : samples.entrySet()) {
        Entry entry = entered.getKey();
        for (double spent = 0; spent < TURN_SECONDS; ) {
          double time = Samples.time(() -> fetcher.fetch(entry.connection, entry.question.sql()));
          spent += time;
          if (round >= 0) {
            entered.getValue().add(time);
          }
        }
      }
    }
  }

  /** Returns the median. */
  public double seconds(Question question, Connection connection) {
    return Objects.requireNonNull(samples.get(new Entry(question, connection))).median();
  }
}
