package org.motewatch.gateway.core.alarm;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Description;

/** Finds what keeps a limit from firing, and the nodes that do not run as the site file says. */
final class LimitTroubles {
  private static final int NAMES_SHOWN = 10;

  private final SitePlan plan;
  private final Map<Integer, NodeAlarms> nodes;
  private final long start;
  private List<NodeTrouble> found = List.of();
  private long validUntil = Long.MIN_VALUE;

  LimitTroubles(SitePlan plan, Map<Integer, NodeAlarms> nodes, long start) {
    this.plan = plan;
    this.nodes = nodes;
    this.start = start;
  }

  void changed() {
    validUntil = Long.MIN_VALUE;
  }

  List<NodeTrouble> at(long now) {
    if (now >= validUntil) {
      validUntil = NEVER;
      found = new ArrayList<>();
      findLostSensors();
      findOtherSettings();
      findLimitsThatReachNothing(now);
    }
    return found;
  }

  private void findLostSensors() {
    for (NodeAlarms node : nodes.values()) {
      for (ChannelAlarms channel : node.channels()) {
        if (channel.isLost() && node.describedChannels().contains(channel.channel)) {
          found.add(
              new NodeTrouble(
                  "sensor " + channel.channel + " at " + node.name,
                  "it gives no readings"
                      + (channel.hasLimit() ? ", so its limit cannot fire" : "")
                      + (plan.isDevice(node.number)
                          ? "; check the device"
                          : "; check its cable, and run 'motewatch-agent doctor' there"),
                  List.of(node.name),
                  channel.hasLimit()));
        }
      }
    }
  }

  private void findOtherSettings() {
    String cure = "; copy the provisioned file there, and restart the agent";
    List<NodeAlarms> otherLimits =
        where(
            node ->
                plan.knowsLimits()
                    && statedChannels(node).stream().anyMatch(one -> !one.runsThePlannedLimits()));
    add(
        "limits on the nodes",
        otherLimits,
        "other limits than the site file's are still in use at " + names(otherLimits) + cure,
        node -> statedChannels(node).stream().anyMatch(one -> !one.runsAllPlannedLimits()));
    List<NodeAlarms> otherPeriod = where(this::hasOtherPeriod);
    add(
        "period of the nodes",
        otherPeriod,
        "another period than the site file's is still in use at " + names(otherPeriod) + cure,
        node -> false);
    List<NodeAlarms> outdated =
        where(
            node ->
                node.description != null
                    && node.bootWithoutReadings == node.boot()
                    && node.channels().stream().noneMatch(one -> one.isStatedBy(node.boot())));
    add(
        "version of the agents",
        outdated,
        "an earlier version, which sends ranges but no readings, runs at "
            + names(outdated)
            + "; upgrade the agent there",
        node -> false);
  }

  /** A device is known once it has spoken, so those that are about to get a moment to do so. */
  private void findLimitsThatReachNothing(long now) {
    Map<String, Set<String>> channels = new TreeMap<>();
    nodes.values().stream()
        .filter(node -> node.description != null)
        .forEach(node -> channels.put(node.name, Set.copyOf(node.describedChannels())));
    boolean anySensor = channels.values().stream().anyMatch(names -> !names.isEmpty());
    long from = start + (anySensor ? Math.min(plan.windows().length(), MINUTE) : plan.heartbeat());
    if (now < from) {
      validUntil = from;
    } else {
      found.addAll(plan.limitsThatReachNothing(channels));
    }
  }

  /** What a device said before its proxy last started tells nothing of how that runs now. */
  private List<ChannelAlarms> statedChannels(NodeAlarms node) {
    NodeAlarms proxy =
        plan.device(node.number, node.name).map(device -> nodes.get(device.parent())).orElse(null);
    return proxy != null && proxy.bootTime > node.bootTime
        ? List.of()
        : node.channels().stream()
            .filter(
                one ->
                    one.isStatedBy(node.boot()) && node.describedChannels().contains(one.channel))
            .toList();
  }

  private boolean hasOtherPeriod(NodeAlarms node) {
    Description description = node.description;
    OptionalLong planned = plan.periodOf(node.number);
    return description != null
        && planned.isPresent()
        && description.node().channels() > 0
        && description.node().period() != planned.getAsLong();
  }

  private List<NodeAlarms> where(Predicate<NodeAlarms> test) {
    return nodes.values().stream().filter(test).toList();
  }

  private void add(
      String subject,
      List<NodeAlarms> concerned,
      String problem,
      Predicate<NodeAlarms> blocksLimit) {
    if (!concerned.isEmpty()) {
      found.add(
          new NodeTrouble(
              subject,
              problem,
              concerned.stream().map(node -> node.name).toList(),
              concerned.stream().anyMatch(blocksLimit)));
    }
  }

  private static String names(List<NodeAlarms> all) {
    return String.join(", ", all.stream().limit(NAMES_SHOWN).map(node -> node.name).toList())
        + (all.size() > NAMES_SHOWN ? " and " + (all.size() - NAMES_SHOWN) + " more" : "");
  }
}
