package org.motewatch.site.provision;

import java.util.List;
import java.util.Map;
import org.motewatch.gateway.views.Cells;
import org.motewatch.site.layout.Place;
import org.motewatch.site.limit.LimitRule;

/** The keys that nodes and a proxy's devices have alike. */
final class NodeKeys {
  private NodeKeys() {}

  static void putMember(Map<String, String> keys, String prefix, String name, Place place) {
    keys.put(prefix + "name", name);
    keys.put(prefix + "x", Cells.number(place.x()));
    keys.put(prefix + "y", Cells.number(place.y()));
    keys.put(prefix + "zone", place.zone());
  }

  static void putLimits(Map<String, String> keys, String prefix, List<LimitRule> limits) {
    for (int i = 0; i < limits.size(); i++) {
      LimitRule rule = limits.get(i);
      keys.put(prefix + "limit." + i + ".channel", rule.channel());
      keys.put(prefix + "limit." + i + ".above", Boolean.toString(rule.limit().above()));
      keys.put(prefix + "limit." + i + ".threshold", Cells.number(rule.limit().threshold()));
    }
  }
}
