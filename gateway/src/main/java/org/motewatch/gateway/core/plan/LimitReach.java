package org.motewatch.gateway.core.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.motewatch.gateway.core.news.NodeTrouble;

/** Finds the written limits that no known sensor is under, and that can therefore never fire. */
final class LimitReach {
  private static final int MOST_NAMED = 5;

  private final Limits limits;
  private final Map<String, Set<String>> channelsByName;

  /** The nodes and devices that are planned or known, under the places whose limits they take. */
  private final Map<String, SortedSet<String>> underZone = new HashMap<>();

  private final Map<String, SortedSet<String>> underName = new HashMap<>();
  private final Set<String> listedDevices = new TreeSet<>();
  private final Set<String> knownPlaces = new TreeSet<>();

  LimitReach(SitePlan plan, Limits limits, Map<String, Set<String>> channelsByName) {
    this.limits = limits;
    this.channelsByName = channelsByName;
    Map<String, String> zones = new HashMap<>();
    for (Member member : plan.members()) {
      zones.put(member.name(), member.zone());
      place(member.name(), member.zone(), member.name());
    }
    for (Proxy proxy : plan.proxies()) {
      for (Member device : proxy.placed().values()) {
        listedDevices.add(device.name());
        place(device.name(), device.zone(), proxy.name());
      }
    }
    for (String name : channelsByName.keySet()) {
      if (!zones.containsKey(name) && !listedDevices.contains(name)) {
        String proxy = proxyOfUnlisted(plan, name);
        place(name, zones.getOrDefault(proxy, ""), proxy);
      }
    }
    knownPlaces.remove("");
  }

  List<NodeTrouble> troubles() {
    List<NodeTrouble> troubles = new ArrayList<>();
    for (LimitRule rule : limits.ofSite()) {
      check(rule, new TreeSet<>(channelsByName.keySet()), troubles);
    }
    new TreeMap<>(limits.byZone())
        .forEach((zone, rules) -> rules.forEach(rule -> checkZone(rule.at(zone), troubles)));
    new TreeMap<>(limits.byName())
        .forEach(
            (name, rules) ->
                rules.forEach(rule -> check(rule.at(name), under(underName, name), troubles)));
    // Where a zone and a device share a name, one written limit stands under both.
    Map<String, NodeTrouble> bySubject = new TreeMap<>();
    troubles.forEach(trouble -> bySubject.putIfAbsent(trouble.subject(), trouble));
    return List.copyOf(bySubject.values());
  }

  private void place(String name, String zone, String speaker) {
    under(underZone, zone).add(name);
    under(underName, name).add(name);
    under(underName, speaker).add(name);
    if (channelsByName.containsKey(name)) {
      knownPlaces.add(name);
      knownPlaces.add(zone);
    }
  }

  /** The reverse of {@link SitePlan#deviceName}. */
  private static String proxyOfUnlisted(SitePlan plan, String name) {
    List<String> proxies = plan.proxies().stream().map(Proxy::name).toList();
    return proxies.stream()
        .filter(proxy -> name.endsWith("@" + proxy))
        .findFirst()
        .orElse(proxies.isEmpty() ? "" : proxies.get(0));
  }

  /** A misspelt device is unguarded, though its zone's limit reaches the others. */
  private void checkZone(LimitRule rule, List<NodeTrouble> troubles) {
    SortedSet<String> names = under(underZone, rule.where());
    List<String> absent =
        names.stream()
            .filter(name -> listedDevices.contains(name) && !channelsByName.containsKey(name))
            .toList();
    check(rule, names, troubles);
    if (!absent.isEmpty()) {
      troubles.add(trouble(rule, "does not guard all of its zone: " + unheard(absent), List.of()));
    }
  }

  private void check(LimitRule rule, SortedSet<String> names, List<NodeTrouble> troubles) {
    List<String> known = names.stream().filter(channelsByName::containsKey).toList();
    Set<String> channels = new TreeSet<>();
    known.forEach(name -> channels.addAll(channelsByName.getOrDefault(name, Set.of())));
    if (known.isEmpty()) {
      troubles.add(trouble(rule, "cannot fire: " + unheard(List.copyOf(names)), List.of()));
    } else if (!channels.contains(rule.channel())) {
      troubles.add(
          trouble(
              rule,
              "cannot fire: no sensor "
                  + (rule.where().isEmpty() ? "" : "of '" + rule.where() + "' ")
                  + "gives '"
                  + rule.channel()
                  + "'"
                  + (channels.isEmpty() ? "" : "; " + Nearest.hint(rule.channel(), channels)),
              rule.where().isEmpty() ? List.of() : known));
    }
  }

  private String unheard(List<String> names) {
    if (names.isEmpty()) {
      return "no sensor has been heard";
    }
    return "nothing called '"
        + String.join("' or '", names.subList(0, Math.min(MOST_NAMED, names.size())))
        + "'"
        + (names.size() > MOST_NAMED ? ", nor " + (names.size() - MOST_NAMED) + " more," : "")
        + " has been heard"
        + (knownPlaces.isEmpty() ? "" : "; " + Nearest.hint(names.get(0), knownPlaces));
  }

  private static NodeTrouble trouble(LimitRule rule, String problem, List<String> nodes) {
    return new NodeTrouble("limit " + rule, problem, nodes, true);
  }

  private static SortedSet<String> under(Map<String, SortedSet<String>> places, String place) {
    return places.computeIfAbsent(place, any -> new TreeSet<>());
  }
}
