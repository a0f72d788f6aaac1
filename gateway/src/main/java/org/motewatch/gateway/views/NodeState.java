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
    Presence presence,
    Traffic traffic,
    List<String> neighbours,
    Optional<Counts> counts,
    List<ChannelState> channels) {

  /** Whether the gateway hears from a node. */
  public enum Presence {
    HEARD,
    /** It has not been heard since the gateway started, but is not overdue. */
    AWAITED,
    NEVER_HEARD,
    /** It has been quiet for longer than its heartbeat allows. */
    OVERDUE,
    /** It is no longer part of the site, and has only a history. */
    REMOVED
  }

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
        member, presence, traffic, neighbours, counts, channels.stream().sorted(order).toList());
  }

  /**
   * The time of its last reading, since an agent or a proxy goes on reporting for a sensor that
   * gives none. Without any reading it is that of its last record, or NEVER.
   */
  public long lastHeard() {
    return lastHeard(traffic, channels);
  }

  public static long lastHeard(Traffic traffic, List<ChannelState> channels) {
    return channels.stream()
        .map(ChannelState::last)
        .filter(SensorState::exists)
        .mapToLong(SensorState::time)
        .max()
        .orElse(traffic.heard());
  }

  public String name() {
    return member.name();
  }
}
