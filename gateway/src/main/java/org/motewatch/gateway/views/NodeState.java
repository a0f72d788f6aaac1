package org.motewatch.gateway.views;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.protocol.record.Health;

/**
 * One node, and what was last heard of it.
 *
 * @param neighbours those that it is compared with, nearest first
 */
public record NodeState(
    Member member,
    Traffic traffic,
    List<String> neighbours,
    Optional<Counts> counts,
    List<ChannelState> channels) {

  /** What the node has counted itself. All but the restarts count from its boot. */
  public record Counts(long restarts, long droppedWindows, long sensorErrors, long refusedFrames) {
    public static Counts of(Health health) {
      return new Counts(
          health.restarts(),
          health.droppedWindows(),
          health.sensorErrors(),
          health.refusedFrames());
    }
  }

  /** Nobody has chosen the order of a device's channels. */
  NodeState withMeasuresFirst() {
    Comparator<ChannelState> order =
        Comparator.comparing((ChannelState one) -> !one.profile().isJudged())
            .thenComparing(one -> one.profile().quantity());
    return new NodeState(
        member, traffic, neighbours, counts, channels.stream().sorted(order).toList());
  }

  public String name() {
    return member.name();
  }
}
