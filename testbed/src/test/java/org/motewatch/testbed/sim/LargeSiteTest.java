package org.motewatch.testbed.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.News;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.testbed.Scenario;

/** Sites so large that a change does not regroup them at once. */
class LargeSiteTest {
  private static final int NODES = 400;
  private static final long WINDOW = 8 * MINUTE;

  @TempDir Path folder;

  @Test
  void nodesThatStartLateBecomeNeighboursAndARestartMeanwhileChangesNothing() throws IOException {
    List<Integer> neighbours = new ArrayList<>();
    Scenario scenario =
        site(2 * HOUR, (node, elapsed) -> node <= 4 && elapsed < (3 + node) * WINDOW)
            .at(110 * MINUTE, simulation -> neighbours.addAll(simulation.neighbours(5)));

    Scenario.Outcome plain = scenario.run();
    List<Integer> withoutRestart = List.copyOf(neighbours);
    neighbours.clear();
    Scenario.Outcome restarted =
        scenario.at(7 * WINDOW + 4 * MINUTE, Simulation::restartGateway).run();

    assertThat(withoutRestart).contains(1, 2, 3, 4).isEqualTo(neighbours);
    assertThat(restarted.verdicts()).isEqualTo(plain.verdicts());
  }

  @Test
  void aZoneThatFallsSilentIsOneIncidentWithAllItsNodes() throws IOException {
    Scenario.Outcome outcome =
        site(3 * HOUR, (node, elapsed) -> false)
            .run(
                (sender, receiver, frame, arrival) ->
                    arrival < Scenario.START + 30 * MINUTE || arrival > Scenario.START + 3 * HOUR);

    assertThat(outcome.news())
        .filteredOn(News.Incident.class::isInstance)
        .map(news -> ((News.Incident) news).finding())
        .anySatisfy(
            finding -> {
              assertThat(finding.nodes()).hasSize(NODES);
              assertThat(finding.reason()).contains("went silent together, in zone hall");
            });
  }

  /** In one zone, and with the nodes 1 to 8 in a corner of their own. */
  private Scenario site(long duration, BiPredicate<Integer, Long> isAbsent) throws IOException {
    Map<String, Place> places = new HashMap<>();
    for (int node = 1; node <= NODES; node++) {
      places.put(
          String.valueOf(node),
          new Place(
              (node <= 8 ? -3 : 0) + 0.1 * (node % 20), 0.1 * Math.floorDiv(node, 20), "hall"));
    }
    return Scenario.of(
            folder,
            "temperature",
            NODES,
            MINUTE,
            duration,
            (node, elapsed) ->
                isAbsent.test(node, elapsed)
                    ? null
                    : new double[] {20 + 0.01 * ((node + elapsed / MINUTE) % 7)})
        .placed(new Layout(places, new Place(0, 0, "")));
  }
}
