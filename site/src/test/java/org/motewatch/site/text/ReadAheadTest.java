package org.motewatch.site.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
  private static final int LINES = 20_000;

  @Test
  void aFailureComesOnlyAfterAllTheLinesBeforeIt() throws IOException {
    IOException failure = new IOException("the disk is gone");
    LineSource failing =
        new LineSource() {
          private int read;

          @Override
          public Line read() throws IOException {
            if (read == LINES) {
              throw failure;
            }
            return Line.of(++read, List.of("a", "b"));
          }

          @Override
          public void close() {}
        };

    try (ReadAhead lines = new ReadAhead(failing)) {
      for (int number = 1; number <= LINES; number++) {
        assertThat(lines.read().number()).isEqualTo(number);
      }
      assertThatThrownBy(lines::read).isSameAs(failure);
    }
  }
}
