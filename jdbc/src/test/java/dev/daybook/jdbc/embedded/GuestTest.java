package dev.daybook.jdbc.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestTest {
  @Test
  void leavesItsHostAsItFoundIt(@TempDir Path directory) throws Exception {
    // Chronicle would load this file into the JVM's properties.
    Files.writeString(directory.resolve("system.properties"), "intruder=true\n");
    Path classes = Path.of(Host.class.getProtectionDomain().getCodeSource().getLocation().toURI());

    assertThat(Application.run(directory, Host.class.getName(), classes))
        .isEqualTo(
            """
        rows: 300002
        new threads: []
        open files: []
        changed properties: []
        """);
  }

  @Test
  void weighsLessThanFiveMegabytesWithNoNativeCode(@TempDir Path directory) throws IOException {
    long bytes = 0;
    for (Path entry : Application.classPath()) {
      Path jar = Files.isDirectory(entry) ? pack(entry, directory.resolve("module.jar")) : entry;
      bytes += Files.size(jar);
      try (ZipFile contents = new ZipFile(jar.toFile())) {
        assertThat(contents.stream().map(ZipEntry::getName))
            .isNotEmpty()
            .noneMatch(name -> name.matches(".*\\.(so|dll|dylib|jnilib)"));
      }
    }
    assertThat(bytes).isLessThan(5_000_000);
  }

  /** A module of this build may have no jar yet. */
  private static Path pack(Path classes, Path jar) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new ZipEntry(classes.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
    return jar;
  }
}
