package org.motewatch.testbed.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.MemoryHistory;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.testbed.Scenario;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.generate.Mishap.Cause;

class VerdictsTest {
  private static final long PERIOD = 30 * SECOND;

  @TempDir Path folder;
  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({"9, 1", "25, 2", "40, 3"})
  void eachPlantedTroubleIsOneIncidentOfItsKindAndNothingElseIsFound(int nodes, long seed)
      throws IOException {
    Greenhouse site = new Greenhouse(nodes, 3 * DAY, PERIOD, seed);
    List<Mishap> story = site.story();

    List<Finding> findings = Scenario.of(folder, site, story).run().findings();

    assertThat(findings)
        .extracting(Finding::kind)
        .containsExactly(
            Kind.SPIKE,
            Kind.SHARED,
            Kind.DRIFT,
            Kind.STUCK,
            Kind.SHARED,
            Kind.OFFSET,
            Kind.NOISE,
            Kind.LOCAL);
    for (int i = 0; i < story.size(); i++) {
      Mishap planted = story.get(i);
      assertThat(findings.get(i).nodes()).contains(String.valueOf(planted.node()));
      assertThat(findings.get(i).start())
          .isCloseTo(
              planted.start(), within(planted.cause() == Cause.DRIFT ? 90 * MINUTE : 8 * MINUTE));
      assertThat(findings.get(i).end()).isCloseTo(planted.end(), within(10 * MINUTE));
    }
  }

  @Test
  void aQuietSiteSendsFarLessThanThePigeonholeSchemeAndBothEnclose() throws IOException {
    Scenario scenario = Scenario.of(folder, new Greenhouse(25, DAY, PERIOD, 1), List.of());
    Scenario.Outcome standing = scenario.run();
    Scenario.Outcome pigeonhole =
        scenario.tuned(Scenario.tuning(Profiles.builtIn(), "paper", Scheme.PIGEONHOLE)).run();

    assertThat(standing.findings()).isEmpty();
    assertThat(standing.meter().joules()).isLessThan(pigeonhole.meter().joules() / 3);
    assertThat(scenario.enclosures(standing).meanHalfWidth("temperature")).isLessThan(0.35);
    assertThat(scenario.enclosures(pigeonhole).outside()).isEmpty();
  }

  @Test
  void thePigeonholeSchemeCallsALoneReadingAnOutlierButNotAStuckSensor() throws IOException {
    Scenario scenario =
        Scenario.of(
                folder,
                "temperature",
                4,
                PERIOD,
                HOUR,
                (node, time) ->
                    new double[] {
                      node == 4
                          ? 30
                          : node == 2 && time == 20 * MINUTE ? 25 : 20 + 0.01 * (time / PERIOD % 3)
                    })
            .placed(Scenario.chain(4))
            .tuned(Scenario.tuning(Profiles.builtIn(), "paper", Scheme.PIGEONHOLE));

    assertThat(scenario.flags(scenario.run())).containsExactly("2 temperature 1200 outlier");
  }

  @Test
  void aLimitIsRaisedAtTheFirstSampleAndHoveringIsOneIncident() throws IOException {
    long crossing = 301 * PERIOD;
    Scenario scenario =
        thermometers(
                3,
                8 * HOUR,
                (node, time) ->
                    node != 3
                        ? 4
                        : time < crossing
                            ? 2.1 + (crossing - time) / (double) HOUR
                            : time == crossing
                                ? 1.8
                                : time < 5 * HOUR
                                    ? 2 + 0.3 * Math.cos(time / (double) MINUTE / 4)
                                    : 2.2 + (time - 5 * HOUR) / (double) HOUR)
            .placed(Scenario.chain(3))
            .limited("temperature<2");

    Scenario.Outcome outcome = scenario.run();

    assertThat(outcome.history().incidents())
        .filteredOn(incident -> incident.finding().kind() == Kind.LIMIT)
        .singleElement()
        .satisfies(
            alarm -> {
              assertThat(alarm.finding().start()).isEqualTo(Scenario.START + crossing);
              assertThat(alarm.decided() - alarm.finding().start()).isLessThan(SECOND);
              assertThat(alarm.finding().reason()).doesNotContain("suspect");
            });
  }

  @Test
  void aSuspectSensorChangesTheWordingAndNotTheAlarm() throws IOException {
    Scenario.Outcome outcome =
        thermometers(5, 6 * HOUR, (node, time) -> node == 2 && time == 3 * HOUR ? -127 : 20)
            .limited("temperature<2@2")
            .run();

    assertThat(outcome.verdicts()).containsExactlyInAnyOrder("event limit 2", "fault range 2");
    assertThat(outcome.findings())
        .anyMatch(finding -> finding.kind() == Kind.LIMIT && finding.reason().contains("suspect"));
  }

  @Test
  void oneOfTwoNodesOverAKettleIsALocalEvent() throws IOException {
    Mishap kettle = new Mishap(Cause.STEAM, 1, 0, 5 * HOUR, 12 * MINUTE, 1);
    Scenario scenario =
        Scenario.of(
            folder,
            "temperature,humidity",
            2,
            PERIOD,
            8 * HOUR,
            (node, time) -> {
              double steam = node == 1 ? kettle.strengthAt(time) : 0;
              return new double[] {21 + 15 * steam + noise(), 45 + 45 * steam + 4 * noise()};
            });

    assertThat(scenario.run().verdicts()).containsExactly("event local 1");
  }

  @Test
  void aFireInARoomOfThreeThermometersIsOneSharedEvent() throws IOException {
    Scenario.Outcome outcome =
        thermometers(
                3,
                6 * HOUR + 30 * MINUTE,
                (node, time) ->
                    20 + Math.max(0, time - 6 * HOUR) / (double) MINUTE * (1 + 0.5 * node))
            .run();

    assertThat(outcome.verdicts()).containsExactly("event shared 1,2,3");
  }

  @Test
  void whatTheSiteDoesEveryMorningIsNoEventAfterTheFirst() throws IOException {
    Mishap heating = new Mishap(Cause.HEAT, 1, 0, 7 * HOUR, 100 * MINUTE, 8);
    Scenario.Outcome outcome =
        thermometers(
                9, 4 * DAY, (node, time) -> 18 + (node <= 3 ? heating.strengthAt(time % DAY) : 0))
            .run();

    assertThat(outcome.verdicts()).containsExactly("event shared 1,2,3");
    assertThat(outcome.findings().get(0).end()).isLessThan(Scenario.START + DAY);
  }

  @Test
  void nodesAreComparedOnlyWithinTheirZones() throws IOException {
    Map<String, Place> places =
        IntStream.rangeClosed(1, 5)
            .boxed()
            .collect(
                Collectors.toMap(
                    String::valueOf, node -> new Place(node, 0, node == 5 ? "cellar" : "hall")));
    Scenario scenario =
        thermometers(5, 12 * HOUR, (node, time) -> node == 5 && time > 8 * HOUR ? 25 : 20);

    assertThat(scenario.run().verdicts()).containsExactly("fault offset 5");
    assertThat(scenario.placed(new Layout(places, new Place(0, 0, ""))).run().verdicts())
        .containsExactly("doubtful 5");
  }

  @Test
  void aChannelWithAnUnknownNameIsJudgedWithALearnedTolerance() throws IOException {
    Scenario scenario =
        Scenario.of(
            folder,
            "co2",
            6,
            PERIOD,
            30 * HOUR,
            (node, time) ->
                new double[] {
                  Math.rint(
                      600
                          + 10 * node
                          + 150 * Math.sin(time / (double) HOUR / 4)
                          + 100 * noise()
                          + (node == 2 && time == 9 * HOUR ? 900 : 0)
                          + (node == 4 && time > 20 * HOUR ? 300 : 0))
                });

    assertThat(scenario.run().verdicts()).containsExactly("fault spike 2", "fault offset 4");
  }

  @ParameterizedTest
  @CsvSource({
    "false, 'Relay 2 has gone silent, and with it 3 and 4'",
    "true, 'went silent together, in zone shed'"
  })
  void allThatFallsSilentWithARelayOrAZoneIsOneIncidentThatNamesIt(boolean zone, String reason)
      throws IOException {
    Map<String, Place> places =
        IntStream.rangeClosed(1, 4)
            .boxed()
            .collect(
                Collectors.toMap(
                    String::valueOf, node -> new Place(node, 0, node > 1 ? "shed" : "")));
    Scenario scenario =
        thermometers(4, 12 * HOUR, (node, time) -> 20 + Math.sin(node * time / (double) HOUR / 4))
            .placed(zone ? new Layout(places, new Place(0, 0, "")) : Scenario.chain(4));
    MemoryHistory meanwhile = new MemoryHistory();
    long dies = Scenario.START + 5 * HOUR;

    Scenario.Outcome outcome =
        scenario.run(
            (sender, receiver, frame, arrival) ->
                arrival < dies || arrival > dies + 4 * HOUR || !(zone ? sender > 1 : sender == 2));

    outcome.news().stream()
        .takeWhile(
            news -> !(news instanceof News.Arrival arrival && arrival.time() > dies + 4 * HOUR))
        .forEach(meanwhile);
    assertThat(meanwhile.incidents())
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.finding().nodes()).containsExactly("2", "3", "4");
              assertThat(one.finding().reason()).contains(reason);
            });
  }

  @Test
  void sensorsThatStickOneAfterAnotherAreAllFoundThoughMostAreBrokenByThen() throws IOException {
    Scenario scenario =
        Scenario.of(
            folder,
            "temperature",
            5,
            PERIOD,
            20 * HOUR,
            (node, time) -> new double[] {time > 3L * node * HOUR ? 20 : 20 + noise()});

    assertThat(scenario.run().verdicts())
        .containsExactly(
            "fault stuck 1", "fault stuck 2", "fault stuck 3", "fault stuck 4", "fault stuck 5");
  }

  private double noise() {
    return 0.03 * random.nextGaussian();
  }

  private Scenario thermometers(
      int nodes, long duration, BiFunction<Integer, Long, Number> temperature) throws IOException {
    return Scenario.of(
        folder,
        "temperature",
        nodes,
        PERIOD,
        duration,
        (node, time) -> new double[] {temperature.apply(node, time).doubleValue() + noise()});
  }
}
