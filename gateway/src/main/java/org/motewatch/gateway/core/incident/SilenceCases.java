package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.protocol.time.Windows;

/**
 * A node whose heartbeat is overdue, or whose sensors have stopped giving readings. Nodes that go
 * silent together behind one relay, or in one zone, are one incident.
 */
public final class SilenceCases {
  private static final double CONFIDENCE = 0.99;
  private static final String UNHEARD = "unheard/";

  private final Windows windows;
  private final NavigableMap<Integer, WatchedNode> nodes;
  private final Casebook cases;

  /**
   * The unheard nodes by their ids, under each of their {@link #bonds}. Filled only in a window
   * that needs it.
   */
  private final Map<Object, NavigableMap<Integer, WatchedNode>> unheardBy = new HashMap<>();

  /** The cases that have gained a member in this window. */
  private final Set<String> grown = new HashSet<>();

  public SilenceCases(SitePlan plan, NavigableMap<Integer, WatchedNode> nodes, Casebook cases) {
    this.windows = plan.windows();
    this.nodes = nodes;
    this.cases = cases;
  }

  public void decide(WatchedNode node, long window) {
    long overdueSince = windows.end(window) - node.patience(windows);
    boolean unheard = node.lastReport < overdueSince;
    List<Series> quiet = node.channelsQuietSince(overdueSince);
    if (unheard != isUnheard(node) || (!unheard && quiet.isEmpty())) {
      end(node, windows.start(window));
    }
    if (unheard && node.silenceCase.isEmpty()) {
      enterUnheard(node);
    } else if (!quiet.isEmpty()
        && node.silenceCase.isEmpty()
        && hasGoneOnWithout(quiet.get(0), overdueSince)) {
      long since = quiet.get(0).track.coveredTo;
      List<String> names = quiet.stream().map(Series::name).toList();
      node.silenceCase = "quiet/" + window + "/" + node.member.id();
      cases.hold(
          node.silenceCase, finding(List.of(node.name()), names, since, Wording.ofSilence(names)));
    }
  }

  public void end(WatchedNode node, long time) {
    if (!node.silenceCase.isEmpty()) {
      cases.release(node.silenceCase, time);
      node.silenceCase = "";
    }
  }

  /** Describes each case once, however many nodes have joined it. */
  public void endWindow() {
    if (!grown.isEmpty()) {
      nodes.values().stream()
          .filter(node -> grown.contains(node.silenceCase))
          .collect(Collectors.groupingBy(node -> node.silenceCase))
          .forEach((key, members) -> cases.revise(key, ofUnheard(members)));
      grown.clear();
    }
    unheardBy.clear();
  }

  /** Not a node that has just started, nor one whose last word was that it stops. */
  private boolean hasGoneOnWithout(Series channel, long overdueSince) {
    return channel.node.bootTime < overdueSince
        && channel.node.lastReport > channel.track.coveredTo + 2 * windows.length();
  }

  private void enterUnheard(WatchedNode node) {
    if (unheardBy.isEmpty()) {
      nodes.values().stream().filter(SilenceCases::isUnheard).forEach(this::index);
    }
    Optional<WatchedNode> companion =
        bonds(node).stream()
            .flatMap(
                bond ->
                    unheardBy.getOrDefault(bond, Collections.emptyNavigableMap()).values().stream()
                        .filter(
                            other ->
                                isUnheard(other)
                                    && Math.abs(node.lastReport - other.lastReport)
                                        <= node.patience(windows))
                        .findFirst()
                        .stream())
            .min(Comparator.comparingInt(other -> other.member.id()));
    if (companion.isPresent()) {
      node.silenceCase = companion.get().silenceCase;
      cases.hold(node.silenceCase, cases.finding(node.silenceCase));
      grown.add(node.silenceCase);
    } else {
      node.silenceCase = UNHEARD + node.lastReport + "/" + node.member.id();
      cases.hold(node.silenceCase, ofUnheard(List.of(node)));
    }
    index(node);
  }

  private static boolean isUnheard(WatchedNode node) {
    return node.silenceCase.startsWith(UNHEARD);
  }

  private void index(WatchedNode node) {
    bonds(node)
        .forEach(
            bond ->
                unheardBy
                    .computeIfAbsent(bond, any -> new TreeMap<>())
                    .put(node.member.id(), node));
  }

  /** What it may fall silent with others by: the last relay before the gateway, and its zone. */
  private List<Object> bonds(WatchedNode node) {
    List<WatchedNode> route = route(node);
    WatchedNode last = route.get(route.size() - 1);
    return node.member.zone().isEmpty() ? List.of(last) : List.of(last, node.member.zone());
  }

  private Finding ofUnheard(List<WatchedNode> members) {
    long since = members.stream().mapToLong(member -> member.lastReport).max().orElseThrow();
    List<String> channels =
        members.stream()
            .flatMap(member -> member.channels.stream())
            .map(Series::name)
            .distinct()
            .toList();
    return finding(names(members), channels, since, reason(members));
  }

  private String reason(List<WatchedNode> members) {
    if (members.size() == 1) {
      return Wording.ofSilence(List.of());
    }
    List<WatchedNode> shared = route(members.get(0));
    members.forEach(member -> shared.retainAll(route(member)));
    if (shared.isEmpty()) {
      boolean oneZone =
          members.stream().map(member -> member.member.zone()).distinct().count() == 1;
      return Wording.ofSilenceIn(oneZone ? members.get(0).member.zone() : "", names(members));
    }
    WatchedNode relay = shared.get(0);
    return Wording.ofSilenceBehind(
        relay.name(),
        members.contains(relay),
        names(members.stream().filter(member -> !member.equals(relay)).toList()));
  }

  /** The node, and then the relays that it usually goes through. */
  private List<WatchedNode> route(WatchedNode node) {
    List<WatchedNode> route = new ArrayList<>();
    for (WatchedNode hop = node;
        hop != null && !route.contains(hop);
        hop = nodes.get(hop.member.parent())) {
      route.add(hop);
    }
    return route;
  }

  private static List<String> names(List<WatchedNode> members) {
    return members.stream().map(WatchedNode::name).toList();
  }

  private static Finding finding(
      List<String> names, List<String> channels, long since, String reason) {
    return new Finding(
        Verdict.FAULT, Kind.SILENT, names, channels, since, NEVER, CONFIDENCE, reason);
  }
}
