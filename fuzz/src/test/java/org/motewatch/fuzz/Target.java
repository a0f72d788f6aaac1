package org.motewatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** One parser under test. */
public interface Target {
  /** Sound inputs, from the project's own encoders and examples. */
  List<byte[]> seeds() throws IOException;

  /** Returns, or refuses the input with an {@link InputException}. All else is a finding. */
  void parse(byte[] input) throws IOException;

  static List<byte[]> texts(List<String> texts) {
    return texts.stream().map(text -> text.getBytes(UTF_8)).toList();
  }
}
