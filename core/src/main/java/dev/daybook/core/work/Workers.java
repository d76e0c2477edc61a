package dev.daybook.core.work;

/** Spreads numbered tasks over threads. The caller's thread is one of them. */
public interface Workers {
  /** One task. No two tasks run at once with the same worker number. */
  interface Task {
    void run(int worker, int task);
  }

  /** Returns the most threads that one job uses. Workers are numbered below it. */
  int threads();

  /**
   * Runs tasks 0 to {@code tasks - 1}, started in that order, and returns when all have ended. The
   * caller is worker 0, and runs task 0. After a failure or an interrupt no more tasks start, an
   * interrupt reaches those that run, and the failure of the lowest task is thrown. A task may call
   * this again.
   */
  void run(int tasks, Task task);
}
