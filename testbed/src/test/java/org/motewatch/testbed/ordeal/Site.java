package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Medium;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;
import org.motewatch.site.layout.Place;
import org.motewatch.site.route.KeyRing;
import org.motewatch.site.route.Route;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.generate.Planting;
import org.motewatch.testbed.generate.QuietSite;

/**
 * A small site that follows from a seed: its radio, pace, routes, keys and readings.
 *
 * @param readings by node, less one, then by period since the start, then by channel
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Site(
    RadioProfile radio,
    long period,
    SitePlan plan,
    List<ChannelSetup> channels,
    long outboxBytes,
    SortedMap<Integer, Route> routes,
    KeyRing keys,
    double[][][] readings) {
  static final long START = QuietSite.START;

  private static final Profiles PROFILES =
      Profiles.extendedBy(Map.of("radio.rylr998.region", "EU868"));
  private static final Reasoning REASONING = Reasoning.by(RuleFile.builtIn());
  private static final List<String> CHANNELS =
      List.of("temperature", "humidity", "a", "b", "c", "d", "e", "f");
  private static final int SAMPLES = 800;

  static Site of(RandomGenerator random) {
    long period =
        pick(
            random,
            List.of(MILLISECOND, SECOND, 30 * SECOND, MINUTE, MINUTE, 5 * MINUTE, 2 * HOUR));
    String radio =
        period == MILLISECOND ? "tcp" : pick(random, List.of("paper", "telosb", "rylr998", "tcp"));
    Windows windows = new Windows(period * (period == MILLISECOND ? 20 : 8));
    List<ChannelSetup> channels =
        CHANNELS.stream()
            .limit(pick(random, List.of(1, 1, 2, 2, 2, 3, 8)))
            .map(name -> new ChannelSetup(PROFILES.channels().find(name, 2), List.of()))
            .toList();
    List<Place> places =
        Stream.generate(() -> new Place(random.nextDouble(20), random.nextDouble(20), ""))
            .limit(random.nextInt(3, channels.size() > 3 ? 5 : 8))
            .toList();
    SortedMap<Integer, Route> routes = routes(places.size(), random);
    List<Member> members =
        routes.keySet().stream()
            .map(
                node ->
                    new Member(
                        node,
                        nameOf(node),
                        places.get(node - 1).x(),
                        places.get(node - 1).y(),
                        "",
                        routes.get(node).parent()))
            .toList();
    return new Site(
        PROFILES.radio(radio),
        period,
        new SitePlan(
            members,
            Scheme.STANDING,
            windows,
            2,
            windows.length() * random.nextInt(4, 16),
            PROFILES.channels(),
            REASONING),
        channels,
        pick(random, List.of(300L, 2000L, 1L << 18)),
        routes,
        KeyRing.fresh(new SplittableRandom(random.nextLong())),
        readings(places, channels.stream().map(ChannelSetup::profile).toList(), period, random));
  }

  /** Any tree, where most nodes have a backup. */
  static SortedMap<Integer, Route> routes(int nodes, RandomGenerator random) {
    SortedMap<Integer, Route> routes = new TreeMap<>();
    for (int node = 1; node <= nodes; node++) {
      int parent = random.nextInt(node);
      int backup = random.nextInt(node);
      routes.put(
          node,
          new Route(
              parent,
              1,
              parent == 0 ? 1 : routes.get(parent).depth() + 1,
              false,
              backup == parent ? Route.NO_BACKUP : backup));
    }
    return routes;
  }

  static String nameOf(int node) {
    return "n" + node;
  }

  static <T> T pick(RandomGenerator random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  int nodes() {
    return routes.size();
  }

  long duration() {
    return SAMPLES * period;
  }

  long end() {
    return START + duration();
  }

  /** How far an exact reading may be off. */
  double rounding(int channel) {
    return 0.5001 / channels.get(channel).profile().countsPerUnit();
  }

  double[] readingsAt(int node, long time) {
    return readings[node - 1][(int) ((time - START) / period)];
  }

  NodeConfig config(int node, Settings settings, Links links, SendSlot slot, Medium medium) {
    return new NodeConfig(
        nameOf(node),
        links,
        medium,
        slot,
        plan.scheme(),
        settings.plan().windows(),
        plan.theta(),
        settings.period(),
        settings.plan().heartbeat(),
        settings.channels(),
        outboxBytes);
  }

  @Override
  public String toString() {
    return "%d nodes on %s, %d channels every %d ms, outboxes of %d bytes"
        .formatted(nodes(), radio.name(), channels.size(), period / MILLISECOND, outboxBytes);
  }

  /** A slow wave with noise, missing values and spikes, and a few faults and events. */
  private static double[][][] readings(
      List<Place> places, List<ChannelProfile> channels, long period, RandomGenerator random) {
    List<Mishap> mishaps =
        Stream.generate(
                () ->
                    new Mishap(
                        pick(random, List.of(Mishap.Cause.values())),
                        random.nextInt(places.size()) + 1,
                        random.nextInt(channels.size()),
                        period * random.nextInt(SAMPLES / 4, SAMPLES),
                        period * random.nextInt(10, 150),
                        random.nextDouble(3, 9)))
            .limit(4)
            .toList();
    Planting planting = new Planting(mishaps, places, channels, random.nextLong());
    double swing = random.nextDouble(3);
    double[][][] readings = new double[places.size()][SAMPLES][channels.size()];
    for (int sample = 0; sample < SAMPLES; sample++) {
      double level = 20 + swing * StrictMath.sin(sample / 100.0);
      for (int node = 1; node <= places.size(); node++) {
        double[] values = readings[node - 1][sample];
        Arrays.setAll(values, c -> level + 20 * c + 0.05 * random.nextGaussian());
        planting.apply(sample * period, node, values);
        Arrays.setAll(
            values,
            c ->
                switch (random.nextInt(400)) {
                  case 0 -> Double.NaN;
                  case 1 -> random.nextInt(-1000, 1000) / 100.0;
                  default -> Math.rint(100 * values[c]) / 100;
                });
      }
    }
    return readings;
  }
}
