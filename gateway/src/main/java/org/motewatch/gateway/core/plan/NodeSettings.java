package org.motewatch.gateway.core.plan;

import java.util.Map;

/**
 * What the site file tells the nodes to do, so that the gateway can hold them to it.
 *
 * @param nodes by number
 */
public record NodeSettings(Limits limits, Map<Integer, Node> nodes) {
  /** A planned node, with the time between its samples. */
  public record Node(Member member, long period) {}
}
