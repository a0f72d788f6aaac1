package org.motewatch.gateway.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.core.news.News;

class RangesTest {
  @TempDir Path folder;

  /** Each range is 1 wide, and moves by so much in an hour. */
  @ParameterizedTest
  @CsvSource({
    "temperature, 16.8, 12, 1, false",
    "temperature, 16.8, -12, -1, false",
    "temperature, 16.8, 0.6, 0.5, true",
    "humidity, 0.75, -12, -0.25, false"
  })
  void theRangeOfANodeThatFallsQuietOnARampIsNotFollowedFar(
      String channel, double level, double perHour, double moved, boolean stillShown) {
    try (StoredSite site = new StoredSite(folder)) {
      site.standOnRamp("a", channel, level, perHour / 3600);
      site.now = 50 * MINUTE;
      site.publish();
      List<News.Enclosure> ranges = new ArrayList<>();
      site.history.enclosures("a", channel, 0, site.now + HOUR, ranges::add);

      assertThat(ranges).hasSize(1);
      assertThat(Ranges.shift(ranges.get(0), ranges.get(0).to())).isCloseTo(moved, within(1e-6));
      assertThat(site.history.nodes().stream().flatMap(node -> node.channels().stream()))
          .singleElement()
          .matches(state -> state.range().isKnown() == stillShown);
    }
  }
}
