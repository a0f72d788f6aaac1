package org.motewatch.gateway.daemon;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;

/** What the database has still to learn of which sensors each node has, and what they last gave. */
final class UnfiledSensors {
  /** A description of which only some records have come. */
  private record Partial(NodeInfo node, List<String> channels) {}

  private final Map<String, Partial> partial = new HashMap<>();
  private final Map<String, Changes.Sensors> byNode = new HashMap<>();

  boolean isEmpty() {
    return byNode.isEmpty();
  }

  void add(String node, String channel, SensorState news) {
    of(node).last().merge(channel, news, SensorState::with);
  }

  void follow(String node, NodeRecord record) {
    if (record instanceof NodeInfo info && info.channels() > 0) {
      partial.put(node, new Partial(info, new ArrayList<>()));
    } else if (record instanceof ChannelInfo channel) {
      Partial known = partial.get(node);
      if (known == null || known.node().origin().boot() != channel.origin().boot()) {
        return;
      }
      known.channels().add(channel.name());
      if (known.channels().size() == known.node().channels()) {
        byNode.put(node, new Changes.Sensors(of(node).last(), known.channels()));
        partial.remove(node);
      }
    }
  }

  void moveTo(Map<String, Changes.Sensors> filing) {
    filing.putAll(byNode);
    byNode.clear();
  }

  private Changes.Sensors of(String node) {
    return byNode.computeIfAbsent(
        node, any -> new Changes.Sensors(new LinkedHashMap<>(), List.of()));
  }
}
