package org.motewatch.testbed.replay;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.motewatch.profiles.InputException;

/**
 * Files are made in a hidden folder inside it, so a run that fails leaves earlier results alone.
 */
final class OutputFolder implements Closeable {
  private final Path folder;
  private final Scratch scratch;
  private final boolean existed;
  private final List<String> staged = new ArrayList<>();

  OutputFolder(Path folder) {
    this.folder = folder;
    this.existed = Files.exists(folder);
    if (existed && !Files.isDirectory(folder)) {
      throw new InputException("--out must be a folder, but " + folder + " is a file");
    }
    try {
      this.scratch =
          new Scratch(Files.createTempDirectory(Files.createDirectories(folder), ".motewatch"));
    } catch (IOException e) {
      throw InputException.unwritable(folder, e);
    }
  }

  /** For temporary files, which may be as large as the input. */
  Path scratch() {
    return scratch.folder();
  }

  Path stage(String name) {
    staged.add(name);
    return scratch().resolve(name);
  }

  void commit() throws IOException {
    for (String name : staged) {
      Files.move(scratch().resolve(name), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    scratch.close();
    try (Stream<Path> files = Files.list(folder)) {
      if (!existed && files.findAny().isEmpty()) {
        Files.delete(folder);
      }
    }
  }
}
