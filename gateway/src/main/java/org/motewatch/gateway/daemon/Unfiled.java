package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.gateway.views.Traffic;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.RecordCodec;

/**
 * What the database has still to learn of each node: its ranges, its last readings, its traffic and
 * its neighbours.
 */
final class Unfiled {
  /** A frame's header, and a record's length. */
  private static final int FRAMING_BYTES = 4;

  private final SitePlan plan;

  private final Map<Integer, Node> byNumber = new HashMap<>();
  private final Map<String, Node> byName = new HashMap<>();
  private final List<Node> changed = new ArrayList<>();
  private final UnfiledSensors sensors = new UnfiledSensors();
  private Changes.Filing next;
  private boolean isStartFiled;

  private final class Node {
    final Member member;
    Traffic traffic;
    long patience;
    List<String> neighbours;
    boolean isChanged;

    Node(Member member, Changes.Contact stored) {
      this.member = member;
      this.traffic = stored.traffic();
      this.patience = stored.patience();
      this.neighbours = stored.neighbours();
    }

    Changes.Contact contact() {
      return new Changes.Contact(traffic, patience, neighbours);
    }

    void count(Traffic more) {
      traffic = more;
      change();
    }

    void change() {
      if (!isChanged) {
        isChanged = true;
        changed.add(this);
      }
    }
  }

  Unfiled(SitePlan plan, Store store, long started) {
    this.plan = plan;
    this.next = new Changes.Filing(started);

    Map<String, Changes.Contact> stored = store.contacts();
    store.members(plan).forEach(member -> admit(member, stored.get(member.name())));
  }

  /** Those of these names that the site has. */
  List<Integer> numbersOf(List<String> names) {
    return names.stream()
        .map(byName::get)
        .filter(Objects::nonNull)
        .map(node -> node.member.id())
        .toList();
  }

  boolean isEmpty() {
    return isStartFiled && changed.isEmpty() && next.ranges().isEmpty() && sensors.isEmpty();
  }

  int ranges() {
    return next.ranges().size();
  }

  /** A greeting alone is not worth a write, so this waits for the next change. */
  void frame(int link, int bytes, RadioProfile radio) {
    Node sender = byNumber.get(nodeOn(link));
    if (sender != null) {
      sender.traffic = sender.traffic.afterSending(bytes, radio);
    }
  }

  /**
   * The gateway hears only the last hop. Each one before it is reckoned as a frame of its own, but
   * for that from a device to its proxy.
   */
  void relayed(NodeRecord record, int bytes, int link, RadioProfile radio) {
    for (Node hop = byNumber.get(record.origin().node());
        hop != null && hop.member.id() != nodeOn(link) && hop.member.parent() != 0;
        hop = byNumber.get(hop.member.parent())) {
      if (!plan.isDevice(hop.member.id())) {
        hop.count(hop.traffic.afterSending(bytes + FRAMING_BYTES + radio.tagBytes(), radio));
      }
    }
    Optional.ofNullable(byNumber.get(nodeOn(link))).ifPresent(Node::change);
  }

  void heard(NodeRecord record, long now) {
    Node origin = byNumber.get(record.origin().node());
    if (origin != null) {
      origin.count(origin.traffic.heardAt(now));
      sensors.follow(origin.member.name(), record);
      if (record instanceof NodeInfo info) {
        origin.patience = WatchedNode.patience(info.heartbeat(), info.period(), plan.windows());
      }
    }
  }

  /** Returns false for news that cannot wait for a filing. */
  boolean take(News news) {
    if (news instanceof News.Enclosure range) {
      next.ranges().add(range);
      Optional.ofNullable(byName.get(range.node())).ifPresent(Node::change);
    } else if (news instanceof News.Reading reading) {
      sensors.add(reading.node(), reading.channel(), SensorState.of(reading));
    } else if (news instanceof News.SensorLost loss) {
      sensors.add(loss.node(), loss.channel(), SensorState.of(loss));
    } else if (news instanceof News.Arrival arrival) {
      Optional.ofNullable(byName.get(arrival.node()))
          .ifPresent(node -> node.count(node.traffic.after(arrival)));
    } else {
      if (news instanceof News.Device device) {
        follow(device);
      }
      return false;
    }
    return true;
  }

  /** A judging may have grouped the nodes anew. */
  void followNeighbours(GatewayCore core) {
    for (Node node : byNumber.values()) {
      List<String> names = new ArrayList<>(node.neighbours.size());
      for (int number : core.neighbours(node.member.id())) {
        Node neighbour = byNumber.get(number);
        if (neighbour != null) {
          names.add(neighbour.member.name());
        }
      }
      if (!names.equals(node.neighbours)) {
        node.change();
      }
      // Equal names that were read from the database give way to the plan's own, which are shared.
      node.neighbours = names;
    }
  }

  /** Hands over all that has changed since the last call. */
  Changes.Filing file(GatewayCore core) {
    Changes.Filing filing = next;
    for (Node node : changed) {
      String name = node.member.name();
      filing.standing().put(name, core.standingRanges(node.member.id(), NEVER));
      filing.contacts().put(name, node.contact());
      node.isChanged = false;
    }
    changed.clear();
    sensors.moveTo(filing.sensors());
    next = new Changes.Filing(filing.started());
    isStartFiled = true;
    return filing;
  }

  /** A device that describes itself again keeps its counts. */
  private void follow(News.Device device) {
    Node before = byName.get(device.name());
    for (Node gone : Arrays.asList(before, byNumber.get(device.number()))) {
      if (gone != null) {
        byNumber.remove(gone.member.id());
        byName.remove(gone.member.name());
      }
    }
    plan.device(device.number(), device.name())
        .ifPresent(member -> admit(member, before == null ? null : before.contact()));
  }

  private void admit(Member member, Changes.@Nullable Contact known) {
    long patience = WatchedNode.patience(plan.heartbeat(), 0, plan.windows());
    Node node =
        new Node(
            member, known != null ? known : new Changes.Contact(Traffic.NONE, patience, List.of()));
    byNumber.put(member.id(), node);
    byName.put(member.name(), node);
  }

  /** The link to a backup parent has the node's number too, above the range of all numbers. */
  private static int nodeOn(int link) {
    return link % (RecordCodec.MAX_NODE + 1);
  }
}
