package org.motewatch.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A reader of one file. */
record FileTarget(Path file, List<String> examples, Parser parser) implements Target {
  interface Parser {
    void read(Path file) throws IOException;
  }

  @Override
  public List<byte[]> seeds() {
    return Target.texts(examples);
  }

  @Override
  public void parse(byte[] input) throws IOException {
    parser.read(Files.write(file, input));
  }
}
