package org.motewatch.agent.core.proxy;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.record.Limit;

/**
 * All that a proxy's core is told.
 *
 * @param first the first of the node numbers that it gives out
 * @param mostDevices how many may have joined at one time
 * @param known what the owner has said of devices, by the names that their sources give them
 * @param excluded those that are left out; * stands for any text
 * @param limits by channel, for every device that is not known
 */
public record ProxyConfig(
    int first,
    int mostDevices,
    Map<String, Known> known,
    List<String> excluded,
    Function<String, ChannelProfile> profiles,
    Map<String, List<Limit>> limits) {

  /** A device with the owner's name for it, and its limits by channel. */
  public record Known(String name, Map<String, List<Limit>> limits) {}

  boolean excludes(String device) {
    return excluded.stream().anyMatch(pattern -> matches(pattern.split("\\*", -1), device));
  }

  String nameOf(String device) {
    Known own = known.get(device);
    if (own != null) {
      return own.name();
    }
    boolean taken = known.values().stream().anyMatch(other -> other.name().equals(device));
    return taken ? device + " (unnamed)" : device;
  }

  List<Limit> limitsOf(String device, String channel) {
    Known own = known.get(device);
    return (own == null ? limits : own.limits()).getOrDefault(channel, List.of());
  }

  boolean isPastLimit(String device, String channel, double value) {
    return limitsOf(device, channel).stream().anyMatch(limit -> limit.excess(value) > 0);
  }

  boolean isPastLimit(String device, Map<String, Double> values) {
    return values.entrySet().stream()
        .anyMatch(one -> isPastLimit(device, one.getKey(), one.getValue()));
  }

  /** A charge or a link's quality makes no sensor of a lamp, unless it is past a limit. */
  boolean isWorthWatching(String device, Map<String, Double> values) {
    return values.entrySet().stream()
            .anyMatch(one -> !one.getValue().isNaN() && profiles.apply(one.getKey()).isJudged())
        || isPastLimit(device, values);
  }

  private static boolean matches(String[] pieces, String text) {
    int last = pieces.length - 1;
    if (last == 0 || !text.startsWith(pieces[0])) {
      return text.equals(pieces[0]);
    }
    int from = pieces[0].length();
    for (int i = 1; i < last; i++) {
      int found = text.indexOf(pieces[i], from);
      if (found < 0) {
        return false;
      }
      from = found + pieces[i].length();
    }
    return text.substring(from).endsWith(pieces[last]);
  }
}
