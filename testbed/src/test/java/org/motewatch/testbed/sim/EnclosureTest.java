package org.motewatch.testbed.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.testbed.Scenario;

/**
 * Every reading arrives exactly or lies in a confirmed range, whatever it is and whatever is lost.
 */
class EnclosureTest {
  private static final List<String> CHANNELS =
      List.of(
          "temperature",
          "humidity",
          "light",
          "pressure",
          "voltage",
          "co2",
          "wind_direction",
          "tank_level");

  private Path folder;

  @BeforeProperty
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("enclosure");
  }

  @AfterProperty
  void deleteFolder() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  @Property(tries = 40, seed = "23")
  void eightWildChannelsPassThroughA28ByteRadioOverThreeLossyHops(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    Path profile =
        Files.writeString(
            folder.resolve("radio.properties"),
            "radio.paper.frame-bytes = 28\nradio.paper.padded = false\nradio.paper.bits-per-second = 250000");
    Scheme scheme = random.nextInt(4) == 0 ? Scheme.PIGEONHOLE : Scheme.STANDING;
    Scenario scenario =
        Scenario.of(folder, wildTable(random))
            .placed(Scenario.chain(3))
            .tuned(
                Scenario.tuning(
                    Profiles.extendedBy(profile), "paper", scheme, "temperature>30", "co2<0"));
    Air lossy = Air.losing(0.25, random);

    Scenario.Outcome outcome =
        scenario.run(
            (sender, receiver, frame, arrival) -> {
              assertThat(frame.length).isLessThanOrEqualTo(28);
              return lossy.carries(sender, receiver, frame, arrival);
            });

    assertThat(scenario.enclosures(outcome).outside()).isEmpty();
    assertThat(outcome.ranges())
        .filteredOn(range -> range.status() != News.Status.CONFIRMED)
        .isEmpty();
    assertThat(outcome.ranges()).extracting(News.Enclosure::channel).containsAll(CHANNELS);
    assertThat(outcome.findings())
        .allMatch(
            finding ->
                finding.start() <= finding.end()
                    && finding.end() != NEVER
                    && finding.confidence() >= 0
                    && finding.confidence() <= 1);
  }

  /** Walks, jumps, noise, garbage, frozen values and gaps, at jittered times and any period. */
  private static String wildTable(Random random) {
    long period = List.of(MILLISECOND, SECOND, 30 * SECOND, 2 * HOUR).get(random.nextInt(4));
    long jitter = random.nextBoolean() ? 1 : period / 10;
    StringBuilder text = new StringBuilder("time,node," + String.join(",", CHANNELS) + "\n");
    for (int node = 1; node <= 3; node++) {
      double[] levels = random.doubles(CHANNELS.size(), 0, 50).toArray();
      int[] moods = new int[CHANNELS.size()];
      for (int i = 0; i < 300; i += random.nextInt(40) == 0 ? 60 : 1) {
        text.append(Cells.time(Scenario.START + i * period + random.nextLong(jitter)))
            .append(',')
            .append(node);
        for (int c = 0; c < levels.length; c++) {
          moods[c] = random.nextInt(25) == 0 ? random.nextInt(7) : moods[c];
          levels[c] +=
              moods[c] == 1
                  ? 0
                  : moods[c] == 2
                      ? 3
                      : random.nextInt(50) == 0
                          ? 20 * random.nextGaussian()
                          : 0.1 * random.nextGaussian();
          double value =
              switch (moods[c]) {
                case 3 -> levels[c] + 5 * random.nextGaussian();
                case 4 -> random.nextBoolean() ? levels[c] : random.nextDouble(-1e6, 1e6);
                case 5 -> Double.NaN;
                default -> levels[c];
              };
          text.append(',').append(Cells.number(value));
        }
        text.append('\n');
      }
    }
    return text.toString();
  }
}
