package org.motewatch.site.provision;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.motewatch.gateway.views.Cells;
import org.motewatch.protocol.record.Limit;
import org.motewatch.site.layout.Place;

/** The keys that nodes and a proxy's devices have alike. */
final class NodeKeys {
  private NodeKeys() {}

  static void putMember(Map<String, String> keys, String prefix, String name, Place place) {
    keys.put(prefix + "name", name);
    keys.put(prefix + "x", Cells.number(place.x()));
    keys.put(prefix + "y", Cells.number(place.y()));
    keys.put(prefix + "zone", place.zone());
  }

  /** Only the limits of these channels, so that another node's limit does not change this file. */
  static void putLimits(
      Map<String, String> keys,
      String prefix,
      Map<String, List<Limit>> limits,
      Predicate<String> hasChannel) {
    int count = 0;
    for (Map.Entry<String, List<Limit>> channel : limits.entrySet()) {
      for (Limit limit :
          hasChannel.test(channel.getKey()) ? channel.getValue() : List.<Limit>of()) {
        String key = prefix + "limit." + count++ + ".";
        keys.put(key + "channel", channel.getKey());
        keys.put(key + "above", Boolean.toString(limit.above()));
        keys.put(
            key + "threshold",
            BigDecimal.valueOf(limit.threshold()).stripTrailingZeros().toPlainString());
        if (limit.duration() > 0) {
          keys.put(key + "for-seconds", Long.toString(limit.duration() / SECOND));
        }
      }
    }
  }
}
