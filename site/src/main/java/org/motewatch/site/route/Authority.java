package org.motewatch.site.route;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * For which nodes each node may speak: for all whose records it may come to hold. Those are its
 * own, and those of every node that routes through it now, or once did.
 */
public final class Authority {
  private final SortedMap<Integer, SortedSet<Integer>> origins = new TreeMap<>();

  /**
   * Passes each node's records up all of its routes.
   *
   * @param parents by node; the gateway is 0
   * @param held by node, the other nodes whose records may be in its outbox already
   */
  public Authority(
      Map<Integer, List<Integer>> parents, Map<Integer, ? extends Collection<Integer>> held) {
    parents.keySet().forEach(node -> spread(node, node, parents));
    held.forEach(
        (relay, nodes) ->
            nodes.stream()
                .filter(parents::containsKey)
                .forEach(origin -> spread(origin, relay, parents)));
  }

  /** By node, with the node itself. */
  public SortedMap<Integer, SortedSet<Integer>> all() {
    return new TreeMap<>(origins);
  }

  public Set<Integer> of(int node) {
    return origins.getOrDefault(node, new TreeSet<>());
  }

  private void spread(int origin, int from, Map<Integer, List<Integer>> parents) {
    Deque<Integer> hops = new ArrayDeque<>(List.of(from));
    while (!hops.isEmpty()) {
      int hop = hops.remove();
      List<Integer> next = parents.get(hop);
      if (next != null && origins.computeIfAbsent(hop, any -> new TreeSet<>()).add(origin)) {
        hops.addAll(next);
      }
    }
  }
}
