package org.motewatch.site.route;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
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
  private final Authority routed;
  private final Authority authority;

  /** A site that never had other routes. */
  public Network(SortedMap<Integer, Route> routes, KeyRing keys) {
    this(routes, keys, Map.of());
  }

  /**
   * The routes are by node number, in rising order, and so are their parents.
   *
   * @param held by relay, the nodes for which it could speak before, and whose records it may hold
   */
  public Network(
      SortedMap<Integer, Route> routes,
      KeyRing keys,
      Map<Integer, ? extends Collection<Integer>> held) {
    this.routes = new HashMap<>(routes);
    Map<Integer, List<Integer>> parents = new HashMap<>();
    routes.forEach((node, route) -> parents.put(node, route.parents()));
    this.routed = new Authority(parents, Map.of());
    this.authority = new Authority(parents, held);
    links.put(0, new Links(0, List.of(), new ArrayList<>(), keys.noticeKey(0)));
    for (int node : routes.keySet()) {
      links.put(node, new Links(node, new ArrayList<>(), new ArrayList<>(), keys.noticeKey(node)));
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
                .add(new ChildLink(link, keys.linkKey(node, parent), authority.of(node)));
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

  /** The node at the child's end of a link. */
  public static int childOf(int link) {
    return link % BACKUP_LINKS;
  }

  public Authority authority() {
    return authority;
  }

  /** The nodes for which a relay may speak only because of earlier routes. */
  public List<Integer> formerlyRoutedThrough(int relay) {
    return authority.of(relay).stream().filter(node -> !routed.of(relay).contains(node)).toList();
  }

  /** Puts each node before all that route through it. */
  public Comparator<Integer> parentsFirst() {
    return Comparator.comparingInt(node -> -routed.of(node).size());
  }
}
