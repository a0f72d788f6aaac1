package org.motewatch.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.lab.baseline.Contenders;
import org.motewatch.lab.experiment.EnergyComparison;
import org.motewatch.lab.trial.Trial;
import org.motewatch.testbed.replay.Tuning;

/** Holds the figures of docs/energy.md. Runs are deterministic. */
class EnergyIT {
  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      ibrl-quiet, 0.30, 1.66, 19.2, 3.35, 10.4, 47.2, 10.5
      gsb-quiet, 0.62, 0.337, 1.21, 0.549, 0.593, 4.17, 0.894
      ibrl-nodes-70, 2.1, 0.644, 7.84, 1.54, 4.24, 19.2, 4.75
      """)
  void eachSchemeSpendsWhatTheManualSays(
      String trial,
      double halfWidth,
      double standing,
      double pigeonhole,
      double onDelta,
      double batched,
      double bruteForce,
      double dc)
      throws IOException {
    EnergyComparison comparison =
        new EnergyComparison(SharedTrials.load(trial, scratch), Tuning.defaults());
    double[] expected = {standing, pigeonhole, onDelta, batched, bruteForce, dc};

    List<EnergyComparison.Outcome> outcomes =
        Contenders.ALL.parallelStream().map(comparison::of).toList();

    for (int i = 0; i < expected.length; i++) {
      String scheme = Contenders.ALL.get(i).title();
      assertThat(outcomes.get(i).joules())
          .as(scheme)
          .isCloseTo(expected[i], within(expected[i] / 100));
      assertThat(outcomes.get(i).outside() == 0)
          .as(scheme + " encloses every reading")
          .isEqualTo(!scheme.equals("dc"));
    }
    assertThat(outcomes.get(0).halfWidth()).isLessThanOrEqualTo(halfWidth);
  }

  static List<String> trials() throws IOException {
    try (Stream<Path> folders = Files.list(SharedTrials.FOLDER)) {
      return folders
          .filter(Files::isDirectory)
          .map(folder -> folder.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("trials")
  void everyReadingIsEnclosedAlsoUnderLossAndCollisions(String name) throws IOException {
    Trial trial = SharedTrials.load(name, scratch);

    List<EnergyComparison.Outcome> outcomes =
        Stream.of(Tuning.defaults(), Tuning.defaults().losing(0.2).colliding())
            .parallel()
            .map(tuning -> new EnergyComparison(trial, tuning).of(tuning.scheme()))
            .toList();

    assertThat(outcomes).allMatch(outcome -> outcome.outside() == 0);
    assertThat(outcomes.get(1).frames()).isGreaterThan(outcomes.get(0).frames());
  }
}
