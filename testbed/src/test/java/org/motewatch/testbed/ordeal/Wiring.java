package org.motewatch.testbed.ordeal;

import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Medium;
import org.motewatch.site.route.Network;
import org.motewatch.site.route.Route;

/** What the stations are given when they start. */
final class Wiring {
  private final Site site;
  private final Sabotage sabotage;
  private final long seed;
  private Network network;
  private long starts;

  Wiring(Site site, Sabotage sabotage, long seed) {
    this.site = site;
    this.sabotage = sabotage;
    this.seed = seed;
    this.network = new Network(site.routes(), site.keys());
  }

  Network network() {
    return network;
  }

  void reroute(SortedMap<Integer, Route> routes) {
    network = new Network(routes, site.keys(), network.authority().all());
  }

  /** Whether a planned route of {@code origin} passes through the node. */
  boolean speaksFor(int node, int origin) {
    return origin == node
        || (origin != 0
            && network.route(origin).parents().stream()
                .anyMatch(parent -> speaksFor(node, parent)));
  }

  Links links(int station) {
    Links planned = network.links(station);
    if (sabotage != Sabotage.ANYONE_SPEAKS_FOR_ANYONE) {
      return planned;
    }
    return new Links(
        station,
        planned.parents(),
        planned.children().stream()
            .map(child -> new ChildLink(child.link(), child.key(), site.routes().keySet()))
            .toList(),
        planned.noticeKey());
  }

  RandomGenerator random(int station) {
    long start = sabotage == Sabotage.SAME_RANDOM_NUMBERS_AT_EACH_START ? 0 : ++starts;
    return new SplittableRandom(seed + (start << 32 | station)).split();
  }

  Medium medium() {
    return switch (sabotage) {
      case LARGER_FRAMES -> radioWith("radio.telosb.frame-bytes", "29");
      case NO_DUTY_CYCLE -> radioWith("radio.rylr998.duty-cycle", "1");
      default -> site.radio();
    };
  }

  private Medium radioWith(String key, String value) {
    return Profiles.extendedBy(Map.of("radio.rylr998.region", "EU868", key, value))
        .radio(site.radio().name());
  }
}
