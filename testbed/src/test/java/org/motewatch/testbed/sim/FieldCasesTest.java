package org.motewatch.testbed.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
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
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.views.Cells;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.testbed.Scenario;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.generate.Mishap.Cause;

/** The troubles of real readings, each with the result that an owner would expect. */
class FieldCasesTest {
  private static final long PERIOD = 30 * SECOND;

  @TempDir Path folder;
  private final Random random = new Random(1);

  @Test
  void impossibleReadingsEndThoughTheSensorReturnsToTheValueThatItRepeated() throws IOException {
    Scenario scenario =
        Scenario.of(
            folder,
            "temperature",
            2,
            PERIOD,
            4 * HOUR,
            (node, time) -> new double[] {node == 1 && time / HOUR == 1 ? 900 : 20});

    assertThat(scenario.run().findings())
        .filteredOn(finding -> finding.kind() == Kind.RANGE)
        .singleElement()
        .matches(finding -> finding.end() < Scenario.START + 130 * MINUTE);
  }

  @Test
  void darknessADryGaugeFogAndAWindThatTurnsThroughNorthAreOrdinary() throws IOException {
    Scenario scenario =
        site(
            "light,humidity,rain,wind_direction",
            5,
            2 * DAY,
            (node, time) ->
                new double[] {
                  daylight(node, time),
                  Math.min(100 + 0.4 * node, 90 - 20 * sun(time) + 4 * noise()),
                  0,
                  (360 + 200 * noise()) % 360
                });

    assertThat(scenario.run().verdicts()).isEmpty();
  }

  @Test
  void aVaneAtRestIsNotStuckBecauseTheOthersWentFrom359To1() throws IOException {
    Scenario scenario =
        site(
            "wind_direction",
            5,
            12 * HOUR,
            (node, time) ->
                new double[] {
                  node == 1 && time > 4 * HOUR ? 357 : (time < 6 * HOUR ? 358 : 2) + 10 * noise()
                });

    assertThat(scenario.run().verdicts()).isEmpty();
  }

  @Test
  void aLightThatFreezesByDayIsStuckAndLampsAreNoFault() throws IOException {
    Scenario scenario =
        site(
            "light",
            5,
            2 * DAY,
            (node, time) ->
                new double[] {
                  node == 2 && time > 34 * HOUR
                      ? 777
                      : daylight(node, time)
                          + (node > 3 && time % DAY > 20 * HOUR ? 400 + 100 * noise() : 0)
                });

    assertThat(scenario.run().verdicts()).containsExactly("fault stuck 2");
  }

  @Test
  void aCoarseSensorThatRepeatsFlipsAndAtLastTakesOneStepIsOrdinary() throws IOException {
    Scenario scenario =
        thermometers(
            4,
            2 * DAY,
            (node, time) ->
                node == 4
                    ? (time < 40 * HOUR ? 20 : 21)
                    : Math.rint(20.2 + 0.1 * node + 0.4 * sun(time) + noise()));

    assertThat(scenario.run().verdicts()).isEmpty();
  }

  @Test
  void garbageAtTheStartTwoCloseSpikesAndAThermometersErrorCodesAreFaultsAndNothingElseIs()
      throws IOException {
    Map<Long, Double> wrong =
        Map.of(0L, 77.0, 7200L, 31.0, 7290L, 9.0, 14400L, 85.0, 21600L, -127.0);
    Scenario scenario =
        thermometers(
            3,
            8 * HOUR,
            (node, time) ->
                node == 2 && wrong.containsKey(time / SECOND)
                    ? wrong.get(time / SECOND)
                    : 20 + noise());

    assertThat(scenario.flags(scenario.run()))
        .containsExactlyInAnyOrderElementsOf(
            wrong.keySet().stream().map(second -> "2 temperature " + second + " fault").toList());
  }

  @ParameterizedTest
  @CsvSource({"3, 10", "5, 60", "1.5, 30"})
  void aThermostatTurnedUpForGoodIsAtMostOneEventWhichEnds(double degrees, int minutes)
      throws IOException {
    long turned = 58 * HOUR;
    Scenario scenario =
        thermometers(
            6,
            5 * DAY,
            (node, time) ->
                19
                    + 0.2 * node
                    + noise()
                    + degrees * (1 + 0.05 * node) * approach(time - turned, minutes * MINUTE));

    assertThat(scenario.run().findings())
        .hasSizeLessThanOrEqualTo(1)
        .allMatch(
            one ->
                one.verdict() == Verdict.EVENT && one.end() < Scenario.START + turned + 6 * HOUR);
  }

  @ParameterizedTest
  @CsvSource({"30, 9, 0, 0", "30, 75, 7, 0.5", "60, 50, 3, 0", "60, 31, 6, 0.5", "10, 98, 0, 0"})
  void aHeaterThatFailsInOneOfTwoZonesIsOneSharedEventWithinTwentyMinutes(
      int seconds, int hour, int minute, double dailySwing) throws IOException {
    long fails = hour * HOUR + minute * MINUTE;
    Scenario scenario =
        Scenario.of(
                folder,
                "temperature",
                8,
                seconds * SECOND,
                fails + 12 * HOUR,
                (node, time) ->
                    new double[] {
                      18
                          + 0.3 * node
                          + dailySwing * sun(time)
                          + noise()
                          - (node > 4 ? coolingThenMended(time - fails) : 0)
                    })
            .placed(twoZones(8));

    assertThat(scenario.run().history().incidents())
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.finding().kind()).isEqualTo(Kind.SHARED);
              assertThat(one.finding().nodes()).containsExactlyInAnyOrder("5", "6", "7", "8");
              assertThat(one.decided() - Scenario.START - fails).isBetween(0L, 20 * MINUTE);
              assertThat(one.finding().reason()).contains("across zone east fell, at node");
            });
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 9})
  void theDailyHeatingIsNoEventUntilTheDayThatItDoesNotStart(int day) throws IOException {
    Scenario scenario =
        thermometers(
            6,
            (day + 2) * DAY,
            (node, time) ->
                15
                    + 0.2 * node
                    + noise()
                    + (time / DAY == day || time / DAY % 7 > 4
                        ? 0
                        : heating(time + time / DAY % 3 * 7 * MINUTE)));

    List<Finding> findings = scenario.run().findings();

    assertThat(findings)
        .filteredOn(
            one -> one.start() > Scenario.START + DAY && (one.start() - Scenario.START) / DAY != 5)
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.kind()).isEqualTo(Kind.SHARED);
              assertThat(one.start())
                  .isCloseTo(Scenario.START + day * DAY + 7 * HOUR, within(45 * MINUTE));
              assertThat(one.reason())
                  .containsPattern("on earlier days, from about .* it rose by about");
            });
    assertThat(findings).noneMatch(one -> one.verdict() == Verdict.FAULT);
  }

  @Test
  void frostIsALimitEventEveryNightThoughItIsRoutine() throws IOException {
    Scenario scenario =
        thermometers(1, 3 * DAY, (node, time) -> 6 + 5 * sun(time - 4 * HOUR) + 3 * noise())
            .limited("temperature<2");

    assertThat(scenario.run().verdicts())
        .containsExactly("event limit 1", "event limit 1", "event limit 1");
  }

  @Test
  void twoThermometersOnOneNodeThatPartWaysAreNeverIgnored() throws IOException {
    Scenario scenario =
        site(
            "temperature_1,temperature_2",
            1,
            40 * HOUR,
            (node, time) ->
                new double[] {
                  20 + sun(time) + noise(),
                  20.4 + sun(time) + noise() + Math.max(0, time - 28 * HOUR) * 0.7 / HOUR
                });

    assertThat(scenario.run().findings())
        .isNotEmpty()
        .allMatch(
            one -> one.verdict() != Verdict.EVENT && one.start() > Scenario.START + 27 * HOUR);
  }

  @Test
  void aMovedSensorIsAnOffsetUntilItsOwnerAcceptsTheNewLevel() throws IOException {
    Scenario scenario =
        thermometers(
            5,
            4 * DAY,
            (node, time) -> 20 + sun(time) + noise() + (node == 3 && time > 30 * HOUR ? 4 : 0));
    assertThat(scenario.run().findings())
        .singleElement()
        .matches(one -> one.kind() == Kind.OFFSET && one.end() > Scenario.START + 95 * HOUR);

    scenario
        .at(50 * HOUR, simulation -> simulation.acceptNewNormal(3))
        .at(50 * HOUR + MINUTE, Simulation::restartGateway);

    assertThat(scenario.run().findings())
        .singleElement()
        .satisfies(
            one -> assertThat(one.end()).isCloseTo(Scenario.START + 50 * HOUR, within(5 * MINUTE)));
  }

  @ParameterizedTest
  @CsvSource({"20, ''", "600, fault silent 2", "3000, fault silent 2"})
  void aGapIsSilenceOnceHeartbeatsAreOverdueAndItsFarSideIsOrdinary(int minutes, String verdict)
      throws IOException {
    long back = 5 * HOUR + minutes * MINUTE;
    Scenario scenario =
        site(
            "temperature",
            4,
            back + 5 * HOUR,
            (node, time) ->
                node == 2 && time > 5 * HOUR && time < back
                    ? null
                    : new double[] {12 + 6 * sun(time) + noise()});

    Scenario.Outcome outcome = scenario.run();

    assertThat(String.join("", outcome.verdicts())).isEqualTo(verdict);
    assertThat(scenario.flags(outcome)).isEmpty();
  }

  @Test
  void nodesWithOtherPeriodsJitteredTimesOrALateStartAreAllJudged() throws IOException {
    StringBuilder table = new StringBuilder("time,node,temperature\n");
    long[] periods = {30, 30, 30, 10, 120, 60};
    for (int node = 1; node <= periods.length; node++) {
      long period = periods[node - 1] * SECOND;
      for (long due = node == 6 ? 10 * HOUR : 0; due < 40 * HOUR; due += period) {
        long time = due + random.nextLong(period / 5 / MILLISECOND) * MILLISECOND;
        boolean off = node > 2 && time / HOUR / 3 == node + 5;
        table.append(
            Cells.time(Scenario.START + time)
                + ","
                + node
                + ","
                + Cells.number(Math.rint(100 * (20 + sun(time) + noise() + (off ? 6 : 0))) / 100)
                + "\n");
      }
    }

    assertThat(Scenario.of(folder, table.toString()).run().verdicts())
        .containsExactly("fault offset 3", "fault offset 4", "fault offset 5", "fault offset 6");
  }

  @Test
  void aSingleNodeShowsItsRangeSpikeAndStuckFaultsAndIsInDoubtAboutAStep() throws IOException {
    Scenario scenario =
        thermometers(
            1,
            20 * HOUR,
            (node, time) ->
                time == HOUR
                    ? 400
                    : time == 3 * HOUR
                        ? 85
                        : time / HOUR == 6 ? 20 : (time > 10 * HOUR ? 25 : 20) + noise());

    assertThat(scenario.run().verdicts())
        .containsExactly("fault range 1", "fault spike 1", "fault stuck 1", "doubtful 1");
  }

  @Test
  void aFireThatSpreadsAcrossGroupsIsOneIncident() throws IOException {
    Greenhouse site = new Greenhouse(100, 30 * HOUR, MINUTE, 5);
    List<Mishap> fire =
        IntStream.of(41, 50, 44, 47)
            .mapToObj(
                node ->
                    new Mishap(
                        Cause.HEAT,
                        node,
                        0,
                        Scenario.START + 27 * HOUR + (node == 44 || node == 47 ? 16 * MINUTE : 0),
                        HOUR,
                        12))
            .toList();

    Scenario.Outcome outcome = Scenario.of(folder, site, fire).run();

    assertThat(outcome.findings())
        .singleElement()
        .satisfies(one -> assertThat(one.nodes()).contains("41", "44", "47", "50"));
    assertThat(outcome.news())
        .filteredOn(News.Withdrawal.class::isInstance)
        .as("it began as two")
        .anyMatch(
            news -> ((News.Withdrawal) news).partOf() == outcome.history().incidents().get(0).id());
  }

  @Test
  void aDraughtThatLastsTwoSlowReadingsIsOneSharedEvent() throws IOException {
    Scenario scenario =
        Scenario.of(
            folder,
            "temperature",
            6,
            10 * MINUTE,
            3 * DAY,
            (node, time) ->
                new double[] {
                  20
                      + noise()
                      - (node <= 4 && time >= 50 * HOUR && time < 50 * HOUR + 20 * MINUTE
                          ? 5 + node
                          : 0)
                });

    assertThat(scenario.run().verdicts()).containsExactly("event shared 1,2,3,4");
  }

  /** From -1 at midnight to 1 at noon. */
  private static double sun(long time) {
    return -Math.cos(2 * Math.PI * (double) time / (double) DAY);
  }

  private double daylight(int node, long time) {
    return Math.max(0, sun(time)) * (900 + 50 * node + 300 * noise());
  }

  private static double approach(long elapsed, long pace) {
    return elapsed < 0 ? 0 : 1 - Math.exp(-(double) elapsed / (double) pace);
  }

  private static double heating(long time) {
    return 5
        * approach(time % DAY - 7 * HOUR, 20 * MINUTE)
        * (1 - approach(time % DAY - 17 * HOUR, HOUR));
  }

  /** Two degrees an hour, for four hours. */
  private static double coolingThenMended(long elapsed) {
    return Math.max(0, Math.min(elapsed, 4 * HOUR))
        * 2.0
        / HOUR
        * (1 - approach(elapsed - 4 * HOUR, HOUR));
  }

  private static Layout twoZones(int nodes) {
    return new Layout(
        IntStream.rangeClosed(1, nodes)
            .boxed()
            .collect(
                Collectors.toMap(
                    String::valueOf,
                    node -> new Place(node, 0, node > nodes / 2 ? "east" : "west"))),
        new Place(4, 1, ""));
  }

  private double noise() {
    return 0.03 * random.nextGaussian();
  }

  private Scenario site(String channels, int nodes, long duration, Scenario.Source source)
      throws IOException {
    return Scenario.of(folder, channels, nodes, PERIOD, duration, source);
  }

  private Scenario thermometers(
      int nodes, long duration, BiFunction<Integer, Long, Number> temperature) throws IOException {
    return site(
        "temperature",
        nodes,
        duration,
        (node, time) -> new double[] {temperature.apply(node, time).doubleValue()});
  }
}
