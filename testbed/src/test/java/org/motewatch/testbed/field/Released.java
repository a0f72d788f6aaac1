package org.motewatch.testbed.field;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What version 0.1 stored, as {@code keep-release.sh} made it. These files are never made again:
 * they stand for those that its users have.
 */
final class Released {
  private static final Path FILES = Path.of("src/test/resources/release-0.1");

  private Released() {}

  static Path file(String name) {
    return FILES.resolve(name);
  }

  /** Copies one of the folders to a place that does not exist yet. */
  static Path copy(String folder, Path target) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(file(folder))) {
      files = all.toList();
    }
    for (Path file : files) {
      Files.copy(file, target.resolve(file(folder).relativize(file)));
    }
    return target;
  }
}
