package org.motewatch.testbed;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.ChannelVerdicts;
import org.motewatch.gateway.views.MemoryHistory;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.replay.Enclosures;
import org.motewatch.testbed.replay.SiteBuilder;
import org.motewatch.testbed.replay.Tuning;
import org.motewatch.testbed.sim.Air;
import org.motewatch.testbed.sim.Contender;
import org.motewatch.testbed.sim.Deployment;
import org.motewatch.testbed.sim.RadioMeter;
import org.motewatch.testbed.sim.Simulation;

/** A small site that a test describes, runs through the simulation, and asks about. */
public final class Scenario {
  public static final long START = Greenhouse.START;

  /** A node's values at a time since the start; null where it has no row. */
  public interface Source {
    double[] at(int node, long elapsed);
  }

  /** What the gateway made of one run. */
  public record Outcome(MemoryHistory history, List<News> news, RadioMeter meter) {
    public List<Finding> findings() {
      return history.incidents().stream().map(News.Incident::finding).toList();
    }

    /** Such as "fault spike 3". */
    public List<String> verdicts() {
      return findings().stream()
          .map(
              one ->
                  (one.verdict()
                          + " "
                          + one.kind()
                          + " "
                          + String.join(",", new TreeSet<>(one.nodes())))
                      .replace("  ", " "))
          .toList();
    }

    public List<News.Enclosure> ranges() {
      return news.stream()
          .filter(News.Enclosure.class::isInstance)
          .map(News.Enclosure.class::cast)
          .toList();
    }
  }

  private final Path folder;
  private final NavigableMap<Long, Consumer<Simulation>> actions = new TreeMap<>();
  private Layout layout = Layout.NONE;
  private Tuning tuning = Tuning.defaults();
  private UnaryOperator<Deployment> change = site -> site;
  private Deployment deployment;

  private Scenario(Path folder) {
    this.folder = folder;
  }

  public static Scenario of(Path folder, Greenhouse greenhouse, List<Mishap> mishaps)
      throws IOException {
    greenhouse.write(mishaps, folder);
    return new Scenario(folder).placed(Layout.read(folder.resolve("layout.csv"), folder));
  }

  public static Scenario of(
      Path folder, String channels, int nodes, long period, long duration, Source source)
      throws IOException {
    StringBuilder text = new StringBuilder("time,node," + channels + "\n");
    for (long elapsed = 0; elapsed < duration; elapsed += period) {
      for (int node = 1; node <= nodes; node++) {
        double[] values = source.at(node, elapsed);
        if (values != null) {
          text.append(Cells.time(START + elapsed)).append(',').append(node);
          Arrays.stream(values)
              .forEach(
                  value -> text.append(',').append(Cells.number(Math.rint(value * 100) / 100)));
          text.append('\n');
        }
      }
    }
    return of(folder, text.toString());
  }

  public static Scenario of(Path folder, String table) throws IOException {
    Files.writeString(folder.resolve("readings.csv"), table);
    return new Scenario(folder);
  }

  /** Nodes 1, 2 and so on in a line, each in range of the next alone. */
  public static Layout chain(int nodes) {
    return new Layout(
        IntStream.rangeClosed(1, nodes)
            .boxed()
            .collect(Collectors.toMap(String::valueOf, node -> new Place(6.0 * node, 0, ""))),
        new Place(0, 0, ""));
  }

  public static Tuning tuning(Profiles profiles, String radio, Scheme scheme, String... limits) {
    return new Tuning(
        profiles,
        radio,
        new Contender.BuiltIn(scheme),
        8,
        2,
        Map.of(),
        Stream.of(limits).map(LimitRule::parse).toList(),
        Tuning.defaults().reasoning(),
        0,
        false,
        1);
  }

  public Scenario placed(Layout newLayout) {
    layout = newLayout;
    return this;
  }

  public Scenario tuned(Tuning newTuning) {
    tuning = newTuning;
    return this;
  }

  public Scenario limited(String... limits) {
    return tuned(tuning(Profiles.builtIn(), "paper", Scheme.STANDING, limits));
  }

  public Scenario changed(UnaryOperator<Deployment> newChange) {
    change = newChange;
    return this;
  }

  /** Does something at a time since the start, in all later runs. */
  public Scenario at(long elapsed, Consumer<Simulation> action) {
    actions.put(START + elapsed, action);
    return this;
  }

  /** The site of the last run. */
  public Deployment deployment() {
    return deployment;
  }

  public Outcome run() throws IOException {
    return run(Air.losing(0, new Random(1)));
  }

  public Outcome run(Air air) throws IOException {
    MemoryHistory history = new MemoryHistory();
    List<News> news = new ArrayList<>();
    try (Readings readings = readings()) {
      SiteBuilder site = new SiteBuilder(readings, layout, tuning);
      deployment = change.apply(site.deployment());
      Simulation simulation = new Simulation(deployment, air, history.andThen(news::add));
      NavigableMap<Long, Consumer<Simulation>> due = new TreeMap<>(actions);
      readings.forEach(
          row -> {
            while (!due.isEmpty() && due.firstKey() <= row.time()) {
              simulation.runUntil(due.firstKey());
              due.pollFirstEntry().getValue().accept(simulation);
            }
            simulation.sample(site.numberOf(row), row.time(), row.values());
          });
      simulation.finish();
      return new Outcome(history, news, simulation.meter());
    }
  }

  public Enclosures enclosures(Outcome outcome) throws IOException {
    try (Readings readings = readings()) {
      return new Enclosures(outcome.ranges(), 0.05).check(readings);
    }
  }

  /** Each value that is not ordinary, as "node channel elapsed-seconds verdict". */
  public List<String> flags(Outcome outcome) throws IOException {
    List<String> flags = new ArrayList<>();
    Map<List<String>, ChannelVerdicts> verdicts = new HashMap<>();
    try (Readings readings = readings()) {
      readings.forEach(
          row -> {
            for (int c = 0; c < row.values().length; c++) {
              List<String> series =
                  List.of(readings.nodes().get(row.node()), readings.channels().get(c).name());
              ChannelVerdicts.Flag flag =
                  verdicts
                      .computeIfAbsent(
                          series, any -> outcome.history().verdicts(series.get(0), series.get(1)))
                      .at(row.time(), row.values()[c]);
              if (flag != null) {
                flags.add(
                    String.join(" ", series)
                        + " "
                        + (row.time() - START) / SECOND
                        + " "
                        + flag.incident().finding().verdict());
              }
            }
          });
    }
    return flags;
  }

  private Readings readings() throws IOException {
    return Tables.of(folder.resolve("readings.csv")).read(folder, rows -> {});
  }
}
