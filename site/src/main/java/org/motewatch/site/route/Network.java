package org.motewatch.site.route;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.seal.Secret;

/** A planned tree with fresh keys. A node's link to its parent has the node's own number. */
public final class Network {
  private final List<Route> routes;
  private final List<Links> links = new ArrayList<>();
  private final int[] heights;

  /** Outside a simulation, {@code random} must be cryptographically strong. */
  public Network(List<Route> routes, RandomGenerator random) {
    this.routes = routes;
    int stations = routes.size() + 1;
    this.heights = new int[stations];
    List<Set<Integer>> origins =
        Stream.<Set<Integer>>generate(HashSet::new).limit(stations).toList();
    for (int node = 1; node < stations; node++) {
      int hops = 0;
      for (int hop = node; hop != 0; hop = route(hop).parent()) {
        origins.get(hop).add(node);
        heights[route(hop).parent()] = Math.max(heights[route(hop).parent()], ++hops);
      }
    }
    for (int station = 0; station < stations; station++) {
      links.add(new Links(station, new ArrayList<>(), new ArrayList<>(), Secret.random(random)));
    }
    for (int node = 1; node < stations; node++) {
      Secret key = Secret.random(random);
      Links parent = links.get(route(node).parent());
      links.get(node).parents().add(new ParentLink(node, key, parent.node(), parent.noticeKey()));
      parent.children().add(new ChildLink(node, key, origins.get(node)));
    }
  }

  /** Without the gateway. */
  public int size() {
    return routes.size();
  }

  public Route route(int node) {
    return routes.get(node - 1);
  }

  /** Station 0 is the gateway. */
  public Links links(int station) {
    return links.get(station);
  }

  public SendSlot slot(int node) {
    return new SendSlot(heights[node], depth());
  }

  public int depth() {
    return heights[0];
  }
}
