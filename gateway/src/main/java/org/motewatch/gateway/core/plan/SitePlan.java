package org.motewatch.gateway.core.plan;

import java.util.List;
import java.util.Optional;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;

/**
 * What judging needs to know.
 *
 * @param proxies the oldest first
 * @param heartbeat expected of a node until it has described itself
 */
public record SitePlan(
    List<Member> members,
    List<Proxy> proxies,
    Scheme scheme,
    Windows windows,
    int theta,
    long heartbeat,
    ChannelCatalogue channels,
    Reasoning reasoning) {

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
        members, proxies, otherScheme, otherWindows, theta, heartbeat, channels, reasoning);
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

  private Optional<Proxy> proxyOf(int number) {
    for (Proxy proxy : proxies) {
      if (proxy.has(number)) {
        return Optional.of(proxy);
      }
    }
    return Optional.empty();
  }
}
