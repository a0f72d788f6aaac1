package org.motewatch.site.route;

import java.util.List;

/**
 * One node's place in the routing tree. Nodes are numbered from 1, and the gateway is 0.
 *
 * @param metres to the parent
 * @param depth hops to the gateway
 * @param outOfRange whether the parent is only the nearest, and not within the radio's range
 * @param backup another parent within range, or {@link #NO_BACKUP}
 */
public record Route(int parent, double metres, int depth, boolean outOfRange, int backup) {
  public static final int NO_BACKUP = -1;

  public Route(int parent, double metres, int depth, boolean outOfRange) {
    this(parent, metres, depth, outOfRange, NO_BACKUP);
  }

  /** The usual parent first. */
  public List<Integer> parents() {
    return backup == NO_BACKUP ? List.of(parent) : List.of(parent, backup);
  }
}
