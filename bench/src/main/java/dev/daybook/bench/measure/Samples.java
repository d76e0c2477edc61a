package dev.daybook.bench.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The times that some work took. */
public final class Samples {
  /** Something to time. */
  public interface Work {
    void run() throws Exception;
  }

  private final List<Double> seconds = new ArrayList<>();

  public static double time(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  /** Times each piece of work in turn, round after round, and returns the medians in seconds. */
  public static double[] alternate(int rounds, Work... works) throws Exception {
    List<Samples> samples = Stream.generate(Samples::new).limit(works.length).toList();
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < works.length; i++) {
        samples.get(i).add(time(works[i]));
      }
    }
    return samples.stream().mapToDouble(Samples::median).toArray();
  }

  public void add(double time) {
    seconds.add(time);
  }

  public double median() {
    List<Double> sorted = seconds.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }
}
