package org.motewatch.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeedsTest {
  @TempDir Path scratch;

  /** A target whose seeds were refused would fuzz little but the refusal. */
  @Test
  void everyTargetAcceptsItsOwnSeeds() throws IOException {
    for (Map.Entry<String, Target> target : Targets.all(scratch).entrySet()) {
      assertThat(target.getValue().seeds())
          .as(target.getKey())
          .isNotEmpty()
          .allSatisfy(
              seed ->
                  assertThatCode(() -> target.getValue().parse(seed)).doesNotThrowAnyException());
    }
  }
}
