package org.motewatch.testbed.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.gateway.core.news.News;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.Scenario;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.replay.SiteBuilder;
import org.motewatch.testbed.replay.Tuning;

class SecondThreadTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.6})
  void judgingBesideTheRadioGivesTheSameNewsInTheSameOrder(double loss) throws IOException {
    Greenhouse greenhouse = new Greenhouse(16, 2 * DAY, 2 * MINUTE, 1);
    greenhouse.write(greenhouse.story(), folder);
    List<News> whole = new ArrayList<>();
    List<News> split = new ArrayList<>();
    try (Readings readings = Tables.of(folder.resolve("readings.csv")).read(folder, rows -> {});
        SecondThread second = new SecondThread()) {
      SiteBuilder site =
          new SiteBuilder(readings, Scenario.chain(16), Tuning.defaults().losing(loss));
      for (Simulation simulation :
          List.of(
              site.simulation(whole::add),
              new Simulation(site.deployment(), site.air(), split::add, second))) {
        readings.forEach(row -> simulation.sample(site.numberOf(row), row.time(), row.values()));
        simulation.finish();
      }
      second.await();
    }

    assertThat(whole).hasAtLeastOneElementOfType(News.Incident.class).isEqualTo(split);
  }

  @Test
  void aFailureReachesTheGiverAsItIsAndNoLaterTaskRuns() {
    UncheckedIOException full = new UncheckedIOException(new IOException("the disk is full"));
    List<Integer> done = new ArrayList<>();
    try (SecondThread second = new SecondThread()) {
      second.execute(() -> done.add(0));
      second.execute(
          () -> {
            throw full;
          });
      IntStream.range(1, 1000).forEach(task -> second.execute(() -> done.add(task)));

      assertThatThrownBy(second::await).isSameAs(full);
    }
    assertThat(done).containsExactly(0);
  }
}
