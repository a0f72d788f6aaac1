package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.motewatch.testbed.load.Loopback;

class DemoIT {
  @Test
  @Timeout(150)
  void theDemoTellsItsWholeStoryAndEnds() throws Exception {
    try (Program demo = new Program("../motewatch", "demo", "--exit")) {
      String address =
          demo.said("fault (spike)").lines().stream()
              .filter(line -> line.contains("dashboard"))
              .findFirst()
              .orElseThrow();
      assertThat(Loopback.get(Integer.parseInt(address.replaceAll(".*:|/", "")), "/api/incidents"))
          .contains("Spike at node 7");
      assertThat(demo.exitStatus()).isZero();
      assertThat(String.join("\n", demo.lines()))
          .containsSubsequence(
              "fault (spike) at 7",
              "event (shared) at",
              "fault (stuck) at 9",
              "fault (offset) at 5",
              "fault (noise) at 3",
              "event (local) at 8",
              "The story is over");
    }
  }
}
