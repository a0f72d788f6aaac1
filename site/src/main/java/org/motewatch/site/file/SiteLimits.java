package org.motewatch.site.file;

import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.core.plan.Limits;
import org.motewatch.gateway.core.plan.Nearest;
import org.motewatch.site.layout.Place;

/**
 * Gathers the limits of the site, of its zones, and of each node and device. A limit or a tolerance
 * that reaches no sensor is refused: it would never act, and its owner would not know.
 */
final class SiteLimits {
  private final Table site;
  private final Table zones;
  private final Set<String> allChannels = new TreeSet<>();
  private final Map<String, Set<String>> channelsByZone = new TreeMap<>();
  private final Map<String, String> zoneSpellings = new HashMap<>();

  private final Map<String, List<LimitRule>> byName = new TreeMap<>();

  SiteLimits(Table site) {
    this.site = site;
    this.zones = site.table("zones");
  }

  /** For the node or device of this table, which has or may come to have these channels. */
  void add(Table node, String name, Place place, Collection<String> channels) {
    check(node, channels);
    allChannels.addAll(channels);
    if (!place.zone().isEmpty()) {
      checkSpelling(node, place.zone());
      channelsByZone.computeIfAbsent(place.zone(), any -> new TreeSet<>()).addAll(channels);
    }
    put(byName, name, node);
  }

  /** Once all nodes have been read. */
  Limits checked() {
    check(site, allChannels);
    Map<String, List<LimitRule>> byZone = new TreeMap<>();
    for (String zone : zones.allowing(channelsByZone.keySet().toArray(String[]::new)).keys()) {
      check(zones.table(zone).allowing("limits"), channelsByZone.getOrDefault(zone, Set.of()));
      put(byZone, zone, zones.table(zone));
    }
    return new Limits(rules(site), byZone, byName);
  }

  /** Once all nodes have been read. */
  Map<String, Double> tolerances() {
    Table tolerances = site.table("tolerances").allowing(allChannels.toArray(String[]::new));
    return tolerances.keys().stream()
        .collect(
            Collectors.toMap(
                channel -> channel, channel -> tolerances.number(channel, 0, 1e-9, 1e9)));
  }

  /** A node in a zone that is spelt another way would silently miss that zone's limits. */
  private void checkSpelling(Table node, String zone) {
    String first =
        zoneSpellings.computeIfAbsent(
            Normalizer.normalize(zone, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT), any -> zone);
    if (!first.equals(zone)) {
      throw node.problem("zone", "the zone '" + zone + "' is spelt '" + first + "' further up");
    }
  }

  private static void check(Table table, Collection<String> channels) {
    for (LimitRule rule : rules(table)) {
      if (!rule.where().isEmpty()) {
        throw table.problem("limits", "here a limit has no @; write it under its zone or its node");
      } else if (!channels.contains(rule.channel())) {
        throw table.problem(
            "limits",
            "no sensor here gives '"
                + rule.channel()
                + "'; "
                + Nearest.hint(rule.channel(), channels));
      }
    }
  }

  private static void put(Map<String, List<LimitRule>> places, String place, Table table) {
    if (!rules(table).isEmpty()) {
      places.put(place, rules(table));
    }
  }

  private static List<LimitRule> rules(Table table) {
    return table.texts("limits").stream()
        .map(text -> table.at("limits", () -> LimitRule.parse(text)))
        .toList();
  }
}
