package dev.daybook.cli;

import dev.daybook.cli.internal.command.Commands;
import dev.daybook.cli.internal.terminal.Console;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The {@code daybook} command. */
public final class Main {
  /** How long work that is told to end has to remove its temporary files. */
  private static final int SECONDS_TO_END = 3;

  private Main() {}

  /** Exits with 0 on success, 1 for a refused input or query, and 2 for wrong usage. */
  public static void main(String[] arguments) {
    System.setProperty("java.awt.headless", "true");
    // Parquet's encoders log through SLF4J, which would complain that nothing listens.
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    Console console = Console.ofProcess();
    CountDownLatch ended = new CountDownLatch(1);
    Thread worker = Thread.currentThread();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(console, worker, ended)));
    int status = Commands.run(List.of(arguments), console);
    ended.countDown();
    System.exit(status);
  }

  private static void stop(Console console, Thread worker, CountDownLatch ended) {
    if (ended.getCount() == 0) {
      return;
    }
    console.cancellation().cancel();
    worker.interrupt();
    try {
      if (!ended.await(SECONDS_TO_END, TimeUnit.SECONDS)) {
        console.note("Cancelled");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
