package org.motewatch.site.route;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.wire.RecordCodec;

/** A planned tree with its keys. A node's link to its usual parent has the node's own number. */
public final class Network {
  /** Added to a node's number for the link to its backup. */
  private static final int BACKUP_LINKS = RecordCodec.MAX_NODE + 1;

  private final Map<Integer, Route> routes;
  private final Map<Integer, Links> links = new HashMap<>();
  private final Map<Integer, Integer> heights = new HashMap<>();

  /** The routes are by node number, in rising order, and so are their parents. */
  public Network(SortedMap<Integer, Route> routes, KeyRing keys) {
    this.routes = new HashMap<>(routes);
    Map<Integer, Set<Integer>> origins = new HashMap<>();
    links.put(0, new Links(0, List.of(), new ArrayList<>(), keys.noticeKey(0)));
    for (int node : routes.keySet()) {
      links.put(node, new Links(node, new ArrayList<>(), new ArrayList<>(), keys.noticeKey(node)));
      spread(node, origins);
      int hops = 0;
      for (int hop = node; hop != 0; hop = route(hop).parent()) {
        heights.merge(route(hop).parent(), ++hops, Math::max);
      }
    }
    routes.forEach(
        (node, route) -> {
          for (int parent : route.parents()) {
            int link = parent == route.parent() ? node : BACKUP_LINKS + node;
            links(node)
                .parents()
                .add(
                    new ParentLink(
                        link, keys.linkKey(node, parent), parent, keys.noticeKey(parent)));
            links(parent)
                .children()
                .add(
                    new ChildLink(
                        link, keys.linkKey(node, parent), origins.getOrDefault(node, Set.of())));
          }
        });
  }

  /** For the nodes 1, 2 and so on. Outside a simulation, {@code random} must be strong. */
  public static Network of(List<Route> routes, RandomGenerator random) {
    SortedMap<Integer, Route> numbered = new TreeMap<>();
    routes.forEach(route -> numbered.put(numbered.size() + 1, route));
    return new Network(numbered, KeyRing.fresh(random));
  }

  public Route route(int node) {
    return Objects.requireNonNull(routes.get(node));
  }

  /** Station 0 is the gateway. */
  public Links links(int station) {
    return Objects.requireNonNull(links.get(station));
  }

  public SendSlot slot(int node) {
    return new SendSlot(heights.getOrDefault(node, 0), depth());
  }

  public int depth() {
    return heights.getOrDefault(0, 0);
  }

  /** Every station on any of the node's routes may speak for it. */
  private void spread(int node, Map<Integer, Set<Integer>> origins) {
    Deque<Integer> hops = new ArrayDeque<>(List.of(node));
    while (!hops.isEmpty()) {
      int hop = hops.remove();
      if (hop != 0 && origins.computeIfAbsent(hop, any -> new TreeSet<>()).add(node)) {
        hops.addAll(route(hop).parents());
      }
    }
  }
}
