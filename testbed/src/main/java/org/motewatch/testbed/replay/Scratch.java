package org.motewatch.testbed.replay;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.motewatch.profiles.InputException;
import org.tinylog.Logger;

/**
 * A temporary folder that is gone afterwards, even after Ctrl-C: it may hold a copy of the input.
 */
public final class Scratch implements Closeable {
  private final Path folder;
  private final Thread onInterrupt = new Thread(this::deleteQuietly);

  /** Among the system's temporary files. */
  public Scratch() throws IOException {
    this(Files.createTempDirectory("motewatch"));
  }

  Scratch(Path folder) {
    this.folder = folder;
    Runtime.getRuntime().addShutdownHook(onInterrupt);
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() throws IOException {
    Runtime.getRuntime().removeShutdownHook(onInterrupt);
    delete(folder);
  }

  private void deleteQuietly() {
    try {
      delete(folder);
    } catch (IOException e) {
      Logger.warn("{} could not be removed: {}", folder, InputException.why(e));
    }
  }

  /** With all that is in it. */
  public static void delete(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
