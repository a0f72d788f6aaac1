package org.motewatch.gateway.core.judge;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.motewatch.gateway.core.acts.AttributeAct;
import org.motewatch.gateway.core.acts.ClusterHead;
import org.motewatch.gateway.core.alarm.FirstVersionAlarms;
import org.motewatch.gateway.core.group.Grouping;
import org.motewatch.gateway.core.incident.Casebook;
import org.motewatch.gateway.core.incident.Conclusions;
import org.motewatch.gateway.core.incident.EpisodeTracker;
import org.motewatch.gateway.core.incident.Episodes;
import org.motewatch.gateway.core.incident.Happenings;
import org.motewatch.gateway.core.incident.MarkCases;
import org.motewatch.gateway.core.incident.SilenceCases;
import org.motewatch.gateway.core.incident.Verdicts;
import org.motewatch.gateway.core.incident.ZoneCases;
import org.motewatch.gateway.core.merge.GroupMerge;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.gateway.core.vote.PeerComparison;
import org.motewatch.gateway.core.vote.RoomComparison;
import org.motewatch.gateway.core.zone.ZoneWatch;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.time.Windows;

/** The five stages, in order, for one window at a time. */
final class StandingJudge implements Judge {
  private final SitePlan plan;
  private final Windows windows;
  private final int memory;
  private final NavigableMap<Integer, WatchedNode> nodes = new TreeMap<>();

  /** The same in a list, which is far quicker to walk. */
  private final List<WatchedNode> inOrder;

  private final Grouping grouping;
  private final GroupMerge merge;
  private final PeerComparison peers;
  private final RoomComparison rooms;
  private final AttributeAct attributes;
  private final Episodes episodes;
  private final EpisodeTracker tracker;
  private final Verdicts verdicts;
  private final Happenings happenings;
  private final ZoneWatch zones;
  private final ZoneCases zoneCases;
  private final MarkCases marks;
  private final SilenceCases silences;

  /** Nodes that the site no longer has. Their incidents are to be ended. */
  private final List<WatchedNode> removed = new ArrayList<>();

  StandingJudge(SitePlan plan, Map<Integer, Long> joined, Casebook cases) {
    this.plan = plan;
    this.windows = plan.windows();
    this.memory = plan.windowsIn(DAY, 48, 2048);
    plan.members()
        .forEach(
            member ->
                nodes.put(
                    member.id(),
                    new WatchedNode(member, plan, joined.getOrDefault(member.id(), 0L))));
    this.inOrder = new ArrayList<>(nodes.values());
    ClusterHead head = new ClusterHead(plan);
    this.grouping = new Grouping(plan, nodes);
    this.merge = new GroupMerge(plan);
    this.peers = new PeerComparison(plan);
    this.rooms = new RoomComparison(plan);
    this.attributes = new AttributeAct(plan);
    this.episodes = new Episodes(plan, cases);
    this.tracker = new EpisodeTracker(plan, episodes);
    this.verdicts = new Verdicts(plan, head, episodes, cases, inOrder);
    this.happenings = new Happenings(plan, episodes, cases);
    this.zones = new ZoneWatch(plan);
    this.zoneCases = new ZoneCases(plan, head, cases);
    this.marks = new MarkCases(plan, head, cases);
    this.silences = new SilenceCases(plan, nodes, cases);
  }

  @Override
  public void judge(long window, List<Delivery> deliveries, Conclusions conclusions) {
    long start = windows.start(window);
    grouping.update(receive(window, deliveries));
    grouping.crowds().forEach(crowd -> crowd.forEach(PeerComparison::weigh));
    for (List<Series> crowd : grouping.crowds()) {
      merge.merge(crowd, start);
      for (Series series : crowd) {
        if (series.profile.smooth() && !series.node.apart && plan.reasoning().uses(Stage.PEERS)) {
          peers.compare(series, start);
        }
      }
    }
    rooms.compare(inOrder, start);
    decide(window);
    grouping.crowds().forEach(crowd -> crowd.forEach(PeerComparison::admitTeacher));
    inOrder.forEach(node -> learn(node, window));
  }

  @Override
  public void acceptNewNormal(int number, long window) {
    WatchedNode node = nodes.get(number);
    if (node == null) {
      return;
    }
    for (Series series : node.series()) {
      if (!series.episode.symptom.isCondition()) {
        episodes.end(series, windows.start(window) - 1);
      }
      series.forgetLevels();
    }
    // Its peers must get to know it again too.
    inOrder.forEach(other -> other.series().forEach(series -> series.peers.forget(number)));
  }

  @Override
  public List<Integer> neighbours(int node) {
    WatchedNode watched = nodes.get(node);
    return watched == null ? List.of() : List.copyOf(watched.neighbours);
  }

  @Override
  public void transfer(StateIo io) {
    grouping.transfer(io);
    List<WatchedNode> all = new ArrayList<>(nodes.values());
    all.addAll(removed);
    io.each(all, () -> unlisted(0, ""), node -> transfer(node, io));
    FirstVersionAlarms.skipSaved(io);
    happenings.transfer(io);
    zones.transfer(io);
    if (io.isRestoring()) {
      relist();
      grouping.link();
    }
  }

  private WatchedNode transfer(WatchedNode saved, StateIo io) {
    int id = io.i32(saved.member.id());
    String name = io.text(saved.name());
    if (io.isRestoring()) {
      plan.device(id, name).ifPresent(device -> nodes.put(id, new WatchedNode(device, plan, 0)));
    }
    WatchedNode node = io.isRestoring() ? nodes.get(id) : saved;
    if (node == null) {
      node = unlisted(id, name);
      removed.add(node);
    }
    node.transfer(io);
    return node;
  }

  private WatchedNode unlisted(int id, String name) {
    return new WatchedNode(new Member(id, name, Double.NaN, Double.NaN, "", 0), plan, 0);
  }

  /** A device that is new takes the place of any that had its number or its name. */
  private void admit(int number, String name, long time) {
    WatchedNode holder = nodes.get(number);
    if (holder != null && holder.name().equals(name)) {
      return;
    }
    for (WatchedNode other : inOrder) {
      if (other.member.id() == number || other.name().equals(name)) {
        removed.add(nodes.remove(other.member.id()));
      }
    }
    plan.device(number, name)
        .ifPresent(device -> nodes.put(number, new WatchedNode(device, plan, time)));
    relist();
  }

  private void relist() {
    inOrder.clear();
    inOrder.addAll(nodes.values());
  }

  private void retire(List<Series> channels, long time) {
    for (Series channel : channels) {
      episodes.end(channel, time);
      marks.endRunIfOver(channel, NEVER);
    }
    channels.clear();
  }

  /** Returns true if a node has new channels. */
  private boolean receive(long window, List<Delivery> deliveries) {
    for (Delivery delivery : deliveries) {
      if (delivery.record() instanceof NodeInfo info && plan.isDevice(info.origin().node())) {
        admit(info.origin().node(), info.name(), delivery.bootTime());
      }
    }
    boolean changed = !removed.isEmpty();
    for (WatchedNode node : removed) {
      retire(node.channels, windows.start(window));
      silences.end(node, windows.start(window));
      zoneCases.end(node, windows.start(window));
    }
    removed.clear();
    inOrder.forEach(node -> node.beginWindow(windows.start(window)));
    for (Delivery delivery : deliveries) {
      WatchedNode node = nodes.get(delivery.record().origin().node());
      if (node != null && node.add(delivery)) {
        changed = true;

        retire(node.dropped, delivery.bootTime());
      }
    }

    for (WatchedNode node : inOrder) {
      node.endWindow(windows, window, memory);
    }
    return changed;
  }

  private void decide(long window) {
    happenings.follow(inOrder, window);
    List<Series> open = new ArrayList<>();
    List<Series> marked = new ArrayList<>();
    for (WatchedNode node : inOrder) {
      silences.decide(node, window);
      for (Series series : node.channels) {
        tracker.follow(series, window);
        marks.endRunIfOver(series, windows.start(window));
        if (series.episode.isOpen()) {
          open.add(series);
        }
        if (!series.track.marked.isEmpty()) {
          marked.add(series);
        }
      }
    }
    silences.endWindow();
    verdicts.decide(open, window);
    marks.decide(marked);
    if (plan.reasoning().uses(Stage.ZONE)) {
      zoneCases.decide(zones.watch(inOrder, window), inOrder, window);
    }
  }

  @Override
  public Set<String> nodeNames() {
    return inOrder.stream().map(WatchedNode::name).collect(Collectors.toSet());
  }

  private void learn(WatchedNode node, long window) {
    grouping.learn(node, window);
    node.channels.forEach(attributes::learn);
    for (Series series : node.series()) {
      merge.learn(series, windows.start(window));
      if (series.profile.smooth() && !node.apart) {
        peers.learn(series, windows.start(window));
      }
    }
  }
}
