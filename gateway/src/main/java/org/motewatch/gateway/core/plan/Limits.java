package org.motewatch.gateway.core.plan;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.protocol.record.Limit;

/**
 * Every limit that the owner wrote, and which of them hold where. Limits add up from the widest
 * place to the narrowest, but one with {@code instead} drops the wider ones of its channel.
 *
 * @param byName those of nodes and of listed devices, which never share a name
 */
public record Limits(
    List<LimitRule> ofSite,
    Map<String, List<LimitRule>> byZone,
    Map<String, List<LimitRule>> byName) {
  public static final Limits NONE = new Limits(List.of(), Map.of(), Map.of());

  public boolean isEmpty() {
    return ofSite.isEmpty()
        && byZone.values().stream().allMatch(List::isEmpty)
        && byName.values().stream().allMatch(List::isEmpty);
  }

  /** A node's, by channel. A device that the site file does not list has its proxy's. */
  public Map<String, List<Limit>> ofNode(String name, String zone) {
    return inForce(List.of(ofSite, ofZone(zone), ofName(name)));
  }

  /** By channel, those of a device that the site file lists, and so places in a zone or in none. */
  public Map<String, List<Limit>> ofDevice(String proxy, String name, String zone) {
    return inForce(List.of(ofSite, ofName(proxy), ofZone(zone), ofName(name)));
  }

  private List<LimitRule> ofZone(String zone) {
    return byZone.getOrDefault(zone, List.of());
  }

  private List<LimitRule> ofName(String name) {
    return byName.getOrDefault(name, List.of());
  }

  private static Map<String, List<Limit>> inForce(List<List<LimitRule>> widestFirst) {
    Map<String, List<Limit>> limits = new LinkedHashMap<>();
    for (List<LimitRule> place : widestFirst) {
      place.stream().filter(LimitRule::instead).forEach(rule -> limits.remove(rule.channel()));
      for (LimitRule rule : place) {
        List<Limit> ofChannel = limits.computeIfAbsent(rule.channel(), any -> new ArrayList<>());
        if (!ofChannel.contains(rule.limit())) {
          ofChannel.add(rule.limit());
        }
      }
    }
    return limits;
  }
}
