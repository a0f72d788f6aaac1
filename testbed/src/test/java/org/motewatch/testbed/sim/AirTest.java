package org.motewatch.testbed.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.testbed.Scenario;
import org.motewatch.testbed.replay.Tuning;

/** Every radio's limits hold, and a crowd that sends at once is still heard. */
class AirTest {
  private static final int CROWD = 50;
  private static final long FIRE = 5 * HOUR + 2 * MINUTE;

  @TempDir Path folder;

  static List<String> radios() {
    return Profiles.builtIn().names("radio");
  }

  @ParameterizedTest
  @MethodSource("radios")
  void aRestlessSiteKeepsToItsRadiosPayloadAndDutyCycle(String name) throws IOException {
    RadioProfile radio = Profiles.builtIn().radio(name);
    Random random = new Random(1);
    Scenario scenario =
        Scenario.of(
                folder,
                "temperature,humidity",
                12,
                10 * SECOND,
                3 * HOUR,
                (node, time) ->
                    new double[] {
                      20 + 4 * Math.sin(node + time / (3.0 * MINUTE)),
                      random.nextInt(9) == 0 ? random.nextDouble(100) : 50
                    })
            .tuned(Tuning.defaults().on(name));
    Map<Integer, NavigableMap<Long, Long>> sent = new HashMap<>();

    Scenario.Outcome outcome =
        scenario.run(
            (sender, receiver, frame, arrival) -> {
              assertThat(frame.length).isLessThanOrEqualTo(radio.maxFrameBytes());
              NavigableMap<Long, Long> total =
                  sent.computeIfAbsent(sender, any -> new TreeMap<>(Map.of(0L, 0L)));
              total.put(arrival, total.lastEntry().getValue() + radio.airtime(frame.length));
              assertThat(
                      (double) (total.get(arrival) - total.floorEntry(arrival - HOUR).getValue()))
                  .isLessThanOrEqualTo(radio.dutyCycle() * HOUR);
              return random.nextInt(10) > 0;
            });

    assertThat(scenario.enclosures(outcome).outside()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("radios")
  void aFireThatFiftyNodesSeeArrivesThroughLossAndCollisionsAheadOfTheirReports(String name)
      throws IOException {
    Random random = new Random(1);
    Scenario scenario =
        Scenario.of(
                folder,
                "temperature",
                CROWD,
                MINUTE,
                8 * HOUR,
                (node, time) ->
                    new double[] {
                      20 + 0.03 * random.nextGaussian() + (time < FIRE ? 0 : 20 + 0.2 * node)
                    })
            .tuned(
                Scenario.tuning(Profiles.builtIn(), name, Scheme.STANDING, "temperature>35")
                    .colliding());

    Scenario.Outcome outcome = scenario.run(Air.losing(0.1, random));

    Map<String, Long> alarms =
        outcome.history().incidents().stream()
            .filter(one -> one.finding().kind() == Kind.LIMIT)
            .collect(
                Collectors.toMap(
                    one -> one.finding().nodes().get(0),
                    one -> one.decided() - Scenario.START - FIRE));
    assertThat(alarms).hasSize(CROWD);
    // Under a duty cycle the gateway soon cannot answer, so the nodes go on colliding.
    assertThat(Collections.max(alarms.values()))
        .isLessThan(Profiles.builtIn().radio(name).dutyCycle() < 1 ? 30 * MINUTE : 6 * MINUTE);
    assertThat(Collections.min(alarms.values())).isLessThan(MINUTE);
    assertThat(outcome.news())
        .filteredOn(News.Arrival.class::isInstance)
        .map(News.Arrival.class::cast)
        .as("no node's report overtakes its alarm")
        .noneMatch(
            report ->
                report.time() > Scenario.START + FIRE + MINUTE
                    && report.time() - Scenario.START - FIRE < alarms.get(report.node()));
    assertThat(outcome.findings())
        .anyMatch(one -> one.kind() == Kind.SHARED && one.nodes().size() == CROWD);
  }
}
