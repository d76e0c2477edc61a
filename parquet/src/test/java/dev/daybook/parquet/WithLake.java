package dev.daybook.parquet;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a {@link Lake} of its own. */
abstract class WithLake {
  Lake lake;

  @BeforeEach
  void open(@TempDir Path directory) throws SQLException {
    lake = new Lake(directory);
  }

  @AfterEach
  void close() throws SQLException {
    lake.close();
  }
}
