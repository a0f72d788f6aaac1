package org.motewatch.testbed.truth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Ranges;
import org.motewatch.testbed.Scenario;

/** No range and no reason claims what the readings do not bear out. */
class BorneOutTest {
  /** More with {@code -Dmotewatch.sites=200}. */
  private static final int SITES = Integer.getInteger("motewatch.sites", 12);

  @TempDir Path folder;

  @Test
  void amongAllKindsOfFaultAndEventEachRangeAndEachClauseIsFoundInTheInput() throws IOException {
    Set<Clause> met = EnumSet.noneOf(Clause.class);
    for (long seed = 0; seed < SITES; seed++) {
      Played played = TroubledSite.play(seed, folder);
      Strays strays = new Strays(played);
      Reasons reasons = new Reasons(played);

      assertThat(strays.all().size()).isGreaterThan(500);
      assertThat(strays.beyond(3)).as("seed " + seed).isEmpty();
      assertThat(strays.impossible()).as("seed " + seed).isEmpty();
      assertThat(played.unenclosed()).as("seed " + seed).isEmpty();
      assertThat(reasons.untrue()).as("seed " + seed).isEmpty();
      met.addAll(reasons.checked().keySet());
    }
    // These are rare, or need more days than a site has.
    assertThat(met)
        .containsAll(
            EnumSet.complementOf(
                EnumSet.of(Clause.GROUP, Clause.ZONE_ASTRAY, Clause.EARLIER_DAYS)));
  }

  @Test
  void aRangeDoesNotSlideOnAfterAFallThatTookTwoReadings() throws IOException {
    for (int phase = 0; phase < 8; phase++) {
      long fall = HOUR + phase * 30L * SECOND;
      Scenario.Outcome outcome =
          alone(elapsed -> elapsed < fall ? 8 : elapsed == fall ? 3.5 : -1).run();

      assertThat(outcome.ranges())
          .filteredOn(range -> range.to() > Scenario.START + fall + 2 * MINUTE)
          .isNotEmpty()
          .allMatch(range -> Math.abs(Ranges.shift(range, range.to())) < 0.5 && range.low() > -2.2);
    }
  }

  @Test
  void onASteadyRampTheGatewayIsToldAReadingEveryFewDegrees() throws IOException {
    List<Double> told =
        alone(elapsed -> 5 + 12.0 * (double) elapsed / HOUR).run().news().stream()
            .filter(News.Reading.class::isInstance)
            .map(news -> ((News.Reading) news).value())
            .toList();

    assertThat(told.get(told.size() - 1)).isGreaterThan(40);
    for (int i = 1; i < told.size(); i++) {
      assertThat(told.get(i) - told.get(i - 1)).isLessThan(5);
    }
  }

  @Test
  void anImpossibleValueAndARepeatedOneAreQuotedAsTheyWereRead() throws IOException {
    List<Finding> impossible = alone(elapsed -> elapsed < 62 * MINUTE ? 20 : 6553).run().findings();
    List<Finding> repeated =
        alone(elapsed -> elapsed < HOUR ? 20 + Math.sin((double) elapsed) / 10 : 19.97)
            .run()
            .findings();

    assertThat(impossible)
        .extracting(Finding::reason)
        .singleElement(STRING)
        .matches(
            "temperature read 6553 C at 01:0[2-6] UTC, which this kind of sensor cannot measure.");
    assertThat(repeated)
        .extracting(Finding::reason)
        .containsExactly(
            "temperature has repeated 19.97 C since 01:00 UTC, for far longer than it usually does.");
  }

  private Scenario alone(LongToDoubleFunction temperature) throws IOException {
    return Scenario.of(
        folder,
        "temperature",
        1,
        30 * SECOND,
        3 * HOUR,
        (node, elapsed) -> new double[] {temperature.applyAsDouble(elapsed)});
  }
}
