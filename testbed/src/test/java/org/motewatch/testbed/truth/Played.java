package org.motewatch.testbed.truth;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.motewatch.gateway.core.news.News;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.replay.Enclosures;
import org.motewatch.testbed.replay.SiteBuilder;
import org.motewatch.testbed.replay.Tuning;
import org.motewatch.testbed.sim.Simulation;

/** A table's readings by node and channel, beside all that the gateway said of them. */
record Played(Map<List<String>, Input> inputs, List<News> news) {
  static Played of(Tables tables, Layout layout, Path scratch) throws IOException {
    Map<List<String>, Input> inputs = new LinkedHashMap<>();
    List<News> news = new ArrayList<>();
    try (Readings readings = tables.read(scratch, rows -> {})) {
      SiteBuilder site = new SiteBuilder(readings, layout, Tuning.defaults());
      Simulation simulation = site.simulation(news::add);
      readings.forEach(
          row -> {
            for (int c = 0; c < row.values().length; c++) {
              ChannelProfile profile = site.channels().get(c);
              if (!Double.isNaN(row.values()[c])) {
                inputs
                    .computeIfAbsent(
                        List.of(readings.nodes().get(row.node()), profile.name()),
                        any -> new Input(profile))
                    .add(row.time(), row.values()[c]);
              }
            }
            simulation.sample(site.numberOf(row), row.time(), row.values());
          });
      simulation.finish();
      return new Played(inputs, news);
    }
  }

  Input input(String node, String channel) {
    return Objects.requireNonNull(inputs.get(List.of(node, channel)), node + " " + channel);
  }

  /** The readings that lie in no confirmed range, and were not sent to their resolution. */
  List<String> unenclosed() {
    Enclosures enclosures = new Enclosures(all(News.Enclosure.class), 0.0501);
    inputs.forEach(
        (key, input) -> {
          for (int i = 0; i < input.size(); i++) {
            enclosures.check(
                key.get(0), key.subList(1, 2), input.time(i), new double[] {input.value(i)});
          }
        });
    return enclosures.outside();
  }

  <T extends News> List<T> all(Class<T> kind) {
    return news.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
