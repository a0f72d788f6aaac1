package org.motewatch.gateway.core.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntToLongFunction;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;

/**
 * What judging needs to know.
 *
 * @param proxies the oldest first
 * @param heartbeat expected of a node until it has described itself
 * @param settings empty for a gateway's file that was provisioned without them
 */
public record SitePlan(
    List<Member> members,
    List<Proxy> proxies,
    Scheme scheme,
    Windows windows,
    int theta,
    long heartbeat,
    ChannelCatalogue channels,
    Reasoning reasoning,
    Optional<NodeSettings> settings) {

  /** A site whose nodes' settings are not known. */
  public SitePlan(
      List<Member> members,
      List<Proxy> proxies,
      Scheme scheme,
      Windows windows,
      int theta,
      long heartbeat,
      ChannelCatalogue channels,
      Reasoning reasoning) {
    this(
        members, proxies, scheme, windows, theta, heartbeat, channels, reasoning, Optional.empty());
  }

  /** A site with no proxy. */
  public SitePlan(
      List<Member> members,
      Scheme scheme,
      Windows windows,
      int theta,
      long heartbeat,
      ChannelCatalogue channels,
      Reasoning reasoning) {
    this(members, List.of(), scheme, windows, theta, heartbeat, channels, reasoning);
  }

  public SitePlan with(Scheme otherScheme, Windows otherWindows) {
    return new SitePlan(
        members,
        proxies,
        otherScheme,
        otherWindows,
        theta,
        heartbeat,
        channels,
        reasoning,
        settings);
  }

  /**
   * With what the site file tells the nodes: the limits, and each member's period by its number.
   */
  public SitePlan with(Limits limits, IntToLongFunction periods) {
    Map<Integer, NodeSettings.Node> nodes = new HashMap<>();
    members.forEach(
        member ->
            nodes.put(
                member.id(), new NodeSettings.Node(member, periods.applyAsLong(member.id()))));
    return new SitePlan(
        members,
        proxies,
        scheme,
        windows,
        theta,
        heartbeat,
        channels,
        reasoning,
        Optional.of(new NodeSettings(limits, nodes)));
  }

  /** If not, only the nodes know their limits. */
  public boolean knowsLimits() {
    return settings.isPresent();
  }

  /** What the site file gives a node, or a device by the site's name for it. */
  public List<Limit> limitsOf(int number, String name, String channel) {
    Limits limits = settings.map(NodeSettings::limits).orElse(Limits.NONE);
    Optional<Proxy> proxy = proxyOf(number);
    Member listed = proxy.map(one -> one.placed().get(name)).orElse(null);
    Map<String, List<Limit>> byChannel =
        listed != null
            ? limits.ofDevice(proxy.orElseThrow().name(), name, listed.zone())
            : settingsOf(proxy.map(Proxy::node).orElse(number))
                .map(node -> limits.ofNode(node.member().name(), node.member().zone()))
                .orElse(Map.of());
    return byChannel.getOrDefault(channel, List.of());
  }

  /** A planned node's period by the site file. A device has none. */
  public OptionalLong periodOf(int number) {
    return settingsOf(number).stream().mapToLong(NodeSettings.Node::period).findFirst();
  }

  /** The written limits that reach none of these nodes and devices, or none of their channels. */
  public List<NodeTrouble> limitsThatReachNothing(Map<String, Set<String>> channelsByNodeName) {
    return settings
        .map(known -> new LimitReach(this, known.limits(), channelsByNodeName).troubles())
        .orElse(List.of());
  }

  /** A duration as a number of windows, kept useful for very short and very long windows. */
  public int windowsIn(long duration, int atLeast, int atMost) {
    return (int) Math.max(atLeast, Math.min(atMost, duration / windows.length()));
  }

  /** Whether the number is one that a proxy gives out. */
  public boolean isDevice(int number) {
    return proxyOf(number).isPresent();
  }

  /** Whether the number is that of a device which shares its air with no other. */
  public boolean isApart(int number) {
    return proxyOf(number).filter(Proxy::separateRooms).isPresent();
  }

  /** The device that has this number and name. There is none with the empty name. */
  public Optional<Member> device(int number, String name) {
    return proxyOf(number).filter(any -> !name.isEmpty()).map(proxy -> proxy.device(number, name));
  }

  /**
   * The site's name for a device. Where the one that it gives could be another's, it gets that of
   * its proxy too, as in {@code 7@barn}.
   */
  public String deviceName(int number, String given) {
    Proxy proxy = proxyOf(number).orElseThrow();
    boolean plain =
        proxy.placed().containsKey(given)
            || (proxy.equals(proxies.get(0))
                && !given.contains("@")
                && members.stream().noneMatch(member -> member.name().equals(given))
                && proxies.stream().noneMatch(other -> other.placed().containsKey(given)));
    return plain || given.isEmpty() ? given : given + "@" + proxy.name();
  }

  private Optional<NodeSettings.Node> settingsOf(int number) {
    return settings.map(known -> known.nodes().get(number));
  }

  private Optional<Proxy> proxyOf(int number) {
    for (Proxy proxy : proxies) {
      if (proxy.has(number)) {
        return Optional.of(proxy);
      }
    }
    return Optional.empty();
  }
}
