package org.motewatch.gateway.core.judge;

import java.util.List;
import java.util.Set;
import org.motewatch.gateway.core.incident.Conclusions;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.snapshot.StateIo;

/** A scheme's part of the gateway. Its conclusions depend on the deliveries alone. */
interface Judge {
  /** Judges the next window, given its deliveries in their fixed order. */
  void judge(long window, List<Delivery> deliveries, Conclusions conclusions);

  /** Takes effect before the window is judged. */
  default void acceptNewNormal(int node, long window) {}

  default List<Integer> neighbours(int node) {
    return List.of();
  }

  /** Of the nodes that the site has now. */
  Set<String> nodeNames();

  void transfer(StateIo io);
}
