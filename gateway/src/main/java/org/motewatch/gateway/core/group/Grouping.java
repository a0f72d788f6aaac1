package org.motewatch.gateway.core.group;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.gateway.core.state.Peers.Peer;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.profiles.model.Quantity;

/** Groups the nodes within their zones, by position and by how their readings move together. */
public final class Grouping {
  /** Where positions are known, a node asks this many of the nearest; otherwise its whole group. */
  private static final int NEAREST = 12;

  private static final int PEERS = 10;

  /** Against positions, which are scaled to 1. */
  private static final double SKETCH_WEIGHT = 0.4;

  /**
   * In a large site some node is always starting, so changes regroup only so many nodes a window on
   * average.
   */
  private static final int REGROUPED_A_WINDOW = 128;

  /** A site whose sensing nodes have grown by this factor does not wait for that. */
  private static final double GROWTH = 1.5;

  private final NavigableMap<Integer, WatchedNode> nodes;
  private final Reasoning reasoning;
  private final int interval;
  private final double sketchFading;

  /** The same channel across one group. */
  private final List<List<Series>> crowds = new ArrayList<>();

  /** Windows so far. */
  private long judged;

  private int sensing;
  private long groupedAt;
  private int groupedSensing;
  private boolean outdated;

  public Grouping(SitePlan plan, NavigableMap<Integer, WatchedNode> nodes) {
    this.reasoning = plan.reasoning();
    this.nodes = nodes;
    this.interval = plan.windowsIn(12 * HOUR, 32, 4096);
    this.sketchFading = 1 - 0.25 / interval;
  }

  public List<List<Series>> crowds() {
    return crowds;
  }

  /**
   * Comes before each window. {@code changed} says whether any node or channel has come or gone.
   */
  public void update(boolean changed) {
    int sensingBefore = sensing;
    boolean strangers = false;
    sensing = 0;
    for (WatchedNode node : nodes.values()) {
      sensing += node.hasSensed() ? 1 : 0;
      strangers |= node.group == 0;
    }
    outdated |= changed || sensing != sensingBefore;
    boolean affordable = judged - groupedAt >= nodes.size() / REGROUPED_A_WINDOW;
    if (isDue() || (outdated && (affordable || strangers || sensing > GROWTH * groupedSensing))) {
      regroup();
      groupedAt = judged;
      groupedSensing = sensing;
      outdated = false;
    } else if (changed) {
      connect();
    }
    judged++;
  }

  public void transfer(StateIo io) {
    judged = io.i64(judged);
    sensing = io.i32(sensing);
    groupedAt = io.i64(groupedAt);
    groupedSensing = io.i32(groupedSensing);
    outdated = io.flag(outdated);
  }

  /** Twice early on, when there is first something to go by, and then now and again. */
  private boolean isDue() {
    return judged % interval == 0 || judged == interval / 16 || judged == interval / 4;
  }

  private void regroup() {
    Map<String, List<WatchedNode>> zones = new TreeMap<>();
    for (WatchedNode node : nodes.values()) {
      zones
          .computeIfAbsent(
              node.member.zone() + (node.apart ? "/apart" : ""), zone -> new ArrayList<>())
          .add(node);
    }
    int number = 0;
    for (List<WatchedNode> zone : zones.values()) {
      double[][] points = features(zone);
      for (Partition.Group group : Partition.of(points, reasoning)) {
        number++;
        for (int member : group.members()) {
          zone.get(member).group = number;
          chooseNeighbours(member, group, zone, points);
        }
      }
    }
    connect();
  }

  private void connect() {
    link();
    nodes.values().forEach(node -> node.series().forEach(Grouping::choosePeers));
  }

  /** Follows the stored node numbers to the channels themselves. */
  public void link() {
    Map<Integer, Map<String, List<Series>>> byGroup = new TreeMap<>();
    for (WatchedNode node : nodes.values()) {
      for (Series series : node.series()) {
        byGroup
            .computeIfAbsent(node.group, group -> new TreeMap<>())
            .computeIfAbsent(series.name(), name -> new ArrayList<>())
            .add(series);
        series.neighbours.clear();
        for (int id : node.neighbours) {
          Series other = find(id, series.name());
          if (other != null) {
            series.neighbours.add(other);
          }
        }
        series.peers.list.forEach(peer -> peer.series = find(peer.node, peer.channel));
      }
    }
    crowds.clear();
    byGroup.values().forEach(group -> crowds.addAll(group.values()));
  }

  /** A random projection keeps the distances between the nodes' histories in a few numbers. */
  public void learn(WatchedNode node, long window) {
    for (int d = 0; d < node.sketch.length; d++) {
      node.sketch[d] = (float) (node.sketch[d] * sketchFading);
    }
    for (Series channel : node.channels) {
      // An event shows best of all which nodes are near each other.
      boolean inEvent = channel.episode.is(Verdict.EVENT) && channel.isReadable();
      if ((channel.isHealthy() || inEvent) && channel.profile.smooth()) {
        long signs = new SplittableRandom(31 * window + channel.name().hashCode()).nextLong();
        float change = (float) Math.max(-3, Math.min(3, channel.motion.change / channel.notable()));
        for (int d = 0; d < node.sketch.length; d++) {
          node.sketch[d] += (1 - 2 * ((int) signs >> d & 1)) * change;
        }
      }
    }
  }

  private @Nullable Series find(int id, String channel) {
    WatchedNode node = nodes.get(id);
    return node == null ? null : node.series(channel);
  }

  private static void chooseNeighbours(
      int index, Partition.Group group, List<WatchedNode> zone, double[][] points) {
    WatchedNode node = zone.get(index);
    ToDoubleFunction<Integer> distance =
        other -> {
          Member far = zone.get(other).member;
          return node.member.isPlaced() && far.isPlaced()
              ? Math.sqrt(square(far.x() - node.member.x()) + square(far.y() - node.member.y()))
              : 1e9 + RobustFuzzyCMeans.squaredDistance(points[index], points[other]);
        };
    node.neighbours.clear();
    record Candidate(int id, double distance) {}
    List<Candidate> candidates = new ArrayList<>();
    for (List<Integer> others : List.of(group.members(), group.guests())) {
      for (int other : others) {
        if (other != index && zone.get(other).hasSensed()) {
          candidates.add(new Candidate(zone.get(other).member.id(), distance.applyAsDouble(other)));
        }
      }
    }
    candidates.sort((a, b) -> Double.compare(a.distance(), b.distance()));
    candidates.stream()
        .limit(node.member.isPlaced() ? NEAREST : Partition.LARGEST_GROUP)
        .forEach(near -> node.neighbours.add(near.id()));
  }

  /** A second sensor for the same quantity on the node is the nearest peer of all. */
  private static void choosePeers(Series series) {
    List<Series> chosen = new ArrayList<>();
    for (Series other : series.node.channels) {
      if (!other.equals(series)
          && other.profile.quantity() != Quantity.OTHER
          && other.profile.quantity() == series.profile.quantity()) {
        chosen.add(other);
      }
    }
    chosen.addAll(series.neighbours.subList(0, Math.min(PEERS, series.neighbours.size())));
    // A channel under suspicion can learn no new offsets, so it keeps the peers that it knows.
    boolean keepsAll =
        series.peers.straying > 0 || (series.track.isPresent() && !series.isHealthy());
    series.peers.list.removeIf(
        peer -> peer.series == null || !(keepsAll || chosen.contains(peer.series)));
    for (Series other : chosen) {
      if (series.peers.list.size() < chosen.size()
          && series.peers.list.stream().noneMatch(peer -> other.equals(peer.series))) {
        Peer peer = new Peer(other.node.member.id(), other.name());
        peer.series = other;
        series.peers.list.add(peer);
      }
    }
  }

  private static double square(double value) {
    return value * value;
  }

  private static double[][] features(List<WatchedNode> zone) {
    int sketched = zone.get(0).sketch.length;
    double[][] points = new double[zone.size()][2 + sketched];
    for (int i = 0; i < points.length; i++) {
      points[i][0] = zone.get(i).member.x();
      points[i][1] = zone.get(i).member.y();
      for (int d = 0; d < sketched; d++) {
        points[i][2 + d] = zone.get(i).sketch[d];
      }
    }
    standardise(points, 0, 2, 1);
    standardise(points, 2, 2 + sketched, SKETCH_WEIGHT);
    return points;
  }

  /** Centres some dimensions, puts unknown values at the centre, and scales them together. */
  private static void standardise(double[][] points, int from, int to, double spread) {
    double squares = Double.MIN_NORMAL;
    for (int d = from; d < to; d++) {
      int dimension = d;
      double mean =
          Arrays.stream(points)
              .mapToDouble(point -> point[dimension])
              .filter(Double::isFinite)
              .average()
              .orElse(0);
      for (double[] point : points) {
        point[d] = Double.isNaN(point[d]) ? 0 : point[d] - mean;
        squares += point[d] * point[d] / points.length;
      }
    }
    for (double[] point : points) {
      for (int d = from; d < to; d++) {
        point[d] *= spread / Math.sqrt(squares);
      }
    }
  }
}
