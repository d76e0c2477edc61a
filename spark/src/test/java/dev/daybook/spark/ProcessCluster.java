package dev.daybook.spark;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * A cluster of executor processes that a test starts and ends by itself. Spark's standalone master
 * and workers would each serve a web page, which no setting turns off.
 */
public final class ProcessCluster implements ExternalClusterManager {
  static final String MASTER = "processes";

  /** Starts one of Spark's ordinary executors, which reports to the driver over loopback. */
  static Process startExecutor(SparkContext driver, int id, Path log) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx700m",
            "@" + Path.of(System.getProperty("repository"), "spark/src/test/spark.options"),
            "-Djava.io.tmpdir=" + log.getParent(),
            "-cp",
            System.getProperty("java.class.path"),
            "org.apache.spark.executor.CoarseGrainedExecutorBackend",
            "--driver-url",
            "spark://CoarseGrainedScheduler@127.0.0.1:" + driver.conf().get("spark.driver.port"),
            "--executor-id",
            String.valueOf(id),
            "--bind-address",
            "127.0.0.1",
            "--hostname",
            "127.0.0.1",
            "--cores",
            "1",
            "--app-id",
            driver.applicationId())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  @Override
  public boolean canCreate(String master) {
    return master.equals(MASTER);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext driver, String master) {
    return new TaskSchedulerImpl(driver);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext driver, String master, TaskScheduler scheduler) {
    return new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) scheduler, driver.env().rpcEnv());
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }
}
