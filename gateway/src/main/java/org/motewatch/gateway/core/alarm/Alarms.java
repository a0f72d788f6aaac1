package org.motewatch.gateway.core.alarm;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.motewatch.gateway.core.alarm.Moment.Certainty;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Dated;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ChannelStatus.Source;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.time.Dating;

/**
 * The last readings and the alarms of a site. They belong to a node's name and not to a boot, and
 * are never judged again, so no restart, backlog or change of windows touches them.
 */
public final class Alarms implements Dated {
  private final AlarmOutput output;
  private final Map<String, NodeAlarms> nodes = new LinkedHashMap<>();
  private final Map<Integer, NodeAlarms> byNumber = new HashMap<>();
  private final Set<ChannelAlarms> withFaults = new LinkedHashSet<>();
  private final LimitTroubles troubles;

  /** {@code incidentIds} gives a new one at each call. */
  public Alarms(SitePlan plan, LongSupplier incidentIds, Consumer<News> news, LongSupplier clock) {
    this.output = new AlarmOutput(plan, incidentIds, news, clock);
    this.troubles = new LimitTroubles(plan, byNumber, clock.getAsLong());
  }

  @Override
  public void add(Delivery delivery, Description description) {
    NodeRecord record = delivery.record();
    Moment at =
        Moment.of(record.origin().boot(), Delivery.tickOf(record), delivery.dating(), output.now());
    if (record instanceof NodeInfo) {
      describe(description, delivery.bootTime(), at);
      return;
    }
    NodeAlarms node = nodes.get(description.node().name());
    if (node == null) {
      return;
    }
    if (record instanceof ChannelStatus status) {
      if (!at.mayBeOld() && !at.isBefore(node.lastStatus)) {
        // Under a clock that fell behind, the running boot may seem to have begun first.
        node.description = description;
        node.lastStatus = at;
      }
      node.channel(description.channel(status.channel()).name()).add(status, at);
      troubles.changed();
    } else if (record instanceof Report report) {
      add(report, node, description, at);
    } else if (record instanceof Alarm alarm) {
      ChannelInfo info = description.channel(alarm.channel());
      FirstVersionAlarms.add(alarm, at, info.decimals(), node.channel(info.name()));
    }
  }

  @Override
  public void addUndated(String name, String channel, ChannelStatus status, Dating latest) {
    Certainty certainty = status.second() != 0 ? Certainty.TO_A_SECOND : Certainty.AT_THE_LATEST;
    node(name, status.origin().node())
        .channel(channel)
        .add(
            status,
            new Moment(status.origin().boot(), status.tick(), latest, certainty, output.now()));
    troubles.changed();
  }

  @Override
  public void moveUndated(String name, int boot, Dating latest) {
    NodeAlarms node = nodes.get(name);
    for (ChannelAlarms channel : node == null ? List.<ChannelAlarms>of() : node.channels()) {
      channel.limits().forEach(one -> one.stretches.moveUndated(boot, latest));
      channel.publish();
    }
  }

  /** Takes note of what the judging has found. */
  public void hear(News news) {
    if (news instanceof News.Withdrawal withdrawal) {
      withFaults.forEach(channel -> channel.faultWithdrawn(withdrawal.incident()));
    } else if (news instanceof News.Incident incident
        && incident.finding().verdict() == Verdict.FAULT
        && incident.finding().kind() != Kind.SILENT) {
      Finding fault = incident.finding();
      NodeAlarms node = nodes.get(fault.nodes().get(0));
      if (node != null) {
        ChannelAlarms channel = node.channel(fault.channels().get(0));
        withFaults.add(channel);
        channel.faultFound(incident.id(), fault.start(), fault.end());
      }
    }
  }

  public void endWindow() {
    forEachChannel(ChannelAlarms::endWindow);
    withFaults.removeIf(channel -> !channel.hasFaults());
  }

  /**
   * After a restore: takes up the plan's limits, and ends the alarms of nodes that have left it.
   */
  public void followPlan() {
    SitePlan plan = output.plan();
    Set<String> members = plan.members().stream().map(Member::name).collect(Collectors.toSet());
    for (NodeAlarms node : List.copyOf(nodes.values())) {
      if (members.contains(node.name) || plan.isDevice(node.number)) {
        node.channels().forEach(node::followPlan);
      } else {
        remove(node);
      }
    }
  }

  /** Goes on with the open alarms of a database whose snapshot was of version 1. */
  public void adopt(List<News.Incident> open) {
    for (News.Incident stored : open) {
      Finding finding = stored.finding();
      NodeAlarms node =
          nodes.computeIfAbsent(finding.nodes().get(0), name -> new NodeAlarms(name, 0, output));
      FirstVersionAlarms.adopt(stored, node.channel(finding.channels().get(0)));
    }
    forEachChannel(ChannelAlarms::publish);
    followPlan();
  }

  /** The readings are over, and so is every alarm. */
  public void finish() {
    forEachChannel(ChannelAlarms::finish);
  }

  public List<NodeTrouble> troubles() {
    return troubles.at(output.now());
  }

  public void transfer(StateIo io) {
    io.values(
        nodes,
        node -> node.name,
        () -> new NodeAlarms("", 0, output),
        node -> {
          String name = io.text(node.name);
          return (io.isRestoring() ? new NodeAlarms(name, 0, output) : node).transfer(io);
        });
    nodes.values().forEach(node -> byNumber.put(node.number, node));
    forEachChannel(
        channel -> {
          if (channel.hasFaults()) {
            withFaults.add(channel);
          }
        });
  }

  private void add(Report report, NodeAlarms node, Description description, Moment at) {
    for (Item item : report.items()) {
      if (item instanceof Item.Exact exact) {
        add(new LastReading(exact.channel(), exact.tick(), exact.value()), node, description, at);
      } else if (item instanceof Item.Range range
          && report.latest().isEmpty()
          && report.settled() > 0) {
        node.bootWithoutReadings = at.boot();
        troubles.changed();
        FirstVersionAlarms.add(
            range,
            at.atTick(range.tick()),
            description,
            node.channel(description.channel(range.channel()).name()));
      }
    }
    report.latest().forEach(reading -> add(reading, node, description, at));
    node.channels().forEach(ChannelAlarms::publish);
  }

  private void add(LastReading reading, NodeAlarms node, Description description, Moment report) {
    ChannelInfo info = description.channel(reading.channel());
    ChannelAlarms channel = node.channel(info.name());
    if (channel.isLost()) {
      troubles.changed();
    }
    channel.add(
        new LatestValue(
            report.atTick(reading.tick()), Source.READ, reading.value(), info.decimals()));
  }

  private void describe(Description description, long bootTime, Moment start) {
    int number = description.node().origin().node();
    String name = description.node().name();
    NodeAlarms holder = byNumber.get(number);
    if (holder != null && !holder.name.equals(name)) {
      if (bootTime < holder.bootTime) {
        return;
      }
      // A proxy has given the number to another device, or said that this one has left.
      remove(holder);
    }
    troubles.changed();
    if (name.isEmpty()) {
      return;
    }
    NodeAlarms node = node(name, number);
    if (bootTime >= node.bootTime) {
      node.description = description;
      node.bootTime = Math.min(bootTime, output.now());
      List<String> channels = node.describedChannels();
      node.channels().stream()
          // A device shows its channels only one by one, as it speaks.
          .filter(one -> !channels.contains(one.channel) && !output.plan().isDevice(number))
          .forEach(one -> one.miss(start));
    }
  }

  private void forEachChannel(Consumer<ChannelAlarms> action) {
    for (NodeAlarms node : nodes.values()) {
      node.channels().forEach(action);
    }
  }

  private NodeAlarms node(String name, int number) {
    NodeAlarms node = nodes.computeIfAbsent(name, any -> new NodeAlarms(name, number, output));
    byNumber.remove(node.number, node);
    node.number = number;
    byNumber.put(number, node);
    return node;
  }

  private void remove(NodeAlarms node) {
    node.channels().forEach(ChannelAlarms::leave);
    nodes.remove(node.name);
    byNumber.remove(node.number, node);
  }
}
