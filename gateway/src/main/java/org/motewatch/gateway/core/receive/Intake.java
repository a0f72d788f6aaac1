package org.motewatch.gateway.core.receive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Health;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.record.SchemeRecord;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.time.Windows;

/** Takes records in any order and any number of times, and hands each on once, dated. */
public final class Intake {

  /**
   * Of a boot whose description is lost. Beyond this its oldest records are left to the journal.
   */
  private static final int MOST_UNDESCRIBED = 2048;

  private final SitePlan plan;
  private final Windows windows;

  /** Then a missing sequence number says nothing: its record may live on in a relay's. */
  private final boolean relaysMerge;

  private final Map<Integer, String> names = new HashMap<>();
  private final SchemeReceiver receiver;
  private final Consumer<News> news;
  private final Dated deliveries;
  private final UndatedBoots undatedBoots;

  private final NavigableMap<Integer, Boots> boots = new TreeMap<>();

  public Intake(SitePlan plan, SchemeReceiver receiver, Consumer<News> news, Dated deliveries) {
    this.plan = plan;
    this.windows = plan.windows();
    this.relaysMerge = plan.scheme() == Scheme.PIGEONHOLE;
    this.receiver = receiver;
    this.news = news;
    this.deliveries = deliveries;
    this.undatedBoots = new UndatedBoots(deliveries);
    plan.members().forEach(member -> names.put(member.id(), member.name()));
  }

  /** Returns false for a repeat. */
  public boolean accept(NodeRecord received, long now) {
    Origin origin = received.origin();
    Boots ofNode = bootsOf(origin.node());
    Boot boot = ofNode.of(origin, news);
    boolean abandoned = boot.abandoned.remove(origin.sequence());
    if (!abandoned && boot.has(origin.sequence())) {
      return false;
    }
    boot.lastNews = now;
    NodeRecord record =
        received instanceof SchemeRecord packed ? receiver.unpack(packed) : received;
    if (record instanceof NodeInfo info) {
      record = underSiteName(info);
    }
    boolean wasReadable = boot.isReadable();
    if (!abandoned) {
      boot.outOfTurn.put(origin.sequence(), record);
    }
    if (record instanceof ClockMark mark) {
      addMark(boot, mark);
    } else if (record instanceof Health health) {
      news.accept(new News.Wellbeing(nameOf(origin.node()), health));
    } else {
      boot.undated.add(record);
      if (!boot.description.isComplete()) {
        boot.description.add(record);
      }
    }
    if (!boot.description.isComplete()) {
      boot.forgetBeyond(MOST_UNDESCRIBED);
    }
    undatedBoots.note(ofNode, boot, record, nameOf(origin.node()), now);
    if (!boot.isReadable()) {
      return true;
    }
    if (!wasReadable && !relaysMerge) {
      boot.ledger.dateBy(boot.clock.datingOf(boot.description.node()));
      ofNode.place(boot, now);
    }
    if (!wasReadable) {
      // An alarm may have overtaken the description that it needs.
      boot.undated.sort(Comparator.comparing(waiting -> !(waiting instanceof NodeInfo)));
    }
    for (NodeRecord waiting : boot.undated) {
      if (boot.description.explains(waiting)) {
        deliveries.add(boot.dated(waiting), boot.description);
        if (waiting instanceof WindowClusters clusters) {
          boot.ledger.add(clusters, windows, this::nameOf);
        } else if (abandoned && waiting instanceof Report report) {
          boot.ledger.addLate(report, boot.clock.datingOf(report));
        }
      }
    }
    boot.undated.clear();
    confirmInTurn(boot, now);
    return true;
  }

  /** Hands on the description of each node's present boot once more. */
  public void describeAgain(Dated listener) {
    for (Boots ofNode : boots.values()) {
      for (Boot boot : ofNode.all) {
        if (boot.isLive()) {
          listener.add(boot.dated(boot.description.node()), boot.description);
          for (int c = 0; c < boot.description.node().channels(); c++) {
            listener.add(boot.dated(boot.description.channel(c)), boot.description);
          }
        }
      }
    }
  }

  /** The next record that each boot misses may be one that was acknowledged, and then forgotten. */
  public void expectLosses() {
    boots.values().forEach(ofNode -> ofNode.all.forEach(boot -> boot.expectsLoss = true));
  }

  /**
   * Stops waiting for records that have been missing since before {@code time}, or before {@code
   * timeIfExpected} where their loss is expected.
   */
  public void giveUpBefore(long time, long timeIfExpected) {
    for (Boots ofNode : boots.values()) {
      for (Boot boot : ofNode.all) {
        while (boot.waitingSince < (boot.hasExpectedLoss() ? timeIfExpected : time)) {
          if (!relaysMerge) {
            boot.ledger.loseRanges();
            boot.abandoned.add(boot.nextSequence, boot.outOfTurn.firstKey());
          }
          boot.nextSequence = boot.outOfTurn.firstKey();
          confirmInTurn(boot, boot.waitingSince);
        }
      }
      ofNode.closeBefore(time);
    }
  }

  /** Publishes all that is still open, as known at {@code until}. It takes no record after that. */
  public void finish(long until) {
    giveUpBefore(NEVER, NEVER);
    boots.keySet().forEach(node -> standingRanges(node, until).forEach(news));
  }

  public List<News.Enclosure> standingRanges(int node, long until) {
    List<News.Enclosure> ranges = new ArrayList<>();
    Boots ofNode = boots.get(node);
    if (ofNode != null) {
      ofNode.all.forEach(boot -> boot.standing(until, ranges::add));
    }
    return ranges;
  }

  public List<String> undescribedNodes() {
    List<String> nodes = new ArrayList<>();
    boots.forEach(
        (node, ofNode) -> {
          Boot latest = ofNode.all.get(ofNode.all.size() - 1);
          if (!latest.description.isComplete()
              && latest.undated.stream().anyMatch(Report.class::isInstance)) {
            nodes.add(nameOf(node));
          }
        });
    return nodes;
  }

  public void transfer(StateIo io) {
    List<Boot> all = new ArrayList<>();
    boots.values().forEach(ofNode -> all.addAll(ofNode.all));
    io.each(all, () -> new Boot(0, 0, news), boot -> boot.transfer(io));
    boots.clear();
    for (Boot boot : all) {
      bootsOf(boot.node).all.add(boot);
      if (plan.isDevice(boot.node) && boot.description.isComplete()) {
        names.put(boot.node, boot.description.node().name());
      }
    }
  }

  /** Records that overtook the mark, as an alarm does, were dated by an earlier one. */
  private void addMark(Boot boot, ClockMark mark) {
    List<Delivery> overtakers =
        !boot.isReadable()
            ? List.of()
            : boot.outOfTurn.tailMap(mark.origin().sequence()).values().stream()
                .filter(record -> Delivery.tickOf(record) > 0)
                .filter(boot.description::explains)
                .map(boot::dated)
                .toList();
    boot.clock.add(mark);
    for (Delivery was : overtakers) {
      Delivery is = boot.dated(was.record());
      if (is.isDatedAs(was)) {
        continue;
      }
      if (is.isOfLimits()) {
        deliveries.add(is, boot.description);
      } else {
        deliveries.redate(was, is);
      }
    }
  }

  private void confirmInTurn(Boot boot, long now) {
    long first = boot.nextSequence;
    for (NodeRecord record; (record = boot.outOfTurn.remove(boot.nextSequence)) != null; ) {
      boot.nextSequence++;
      boot.expectsLoss = false;
      if (!boot.description.explains(record)) {
        continue;
      }
      if (record instanceof Report report) {
        boot.ledger.add(report, boot.clock.datingOf(record));
      } else if (record instanceof ChannelStatus status) {
        boot.ledger.add(status, boot.clock.datingOf(record));
      } else if (record instanceof Gap gap) {
        boot.ledger.add(gap, boot.clock.datingOf(record));
      }
    }
    if (boot.isClosed()) {
      boot.ledger.publishConfirmed();
    }
    if (boot.outOfTurn.isEmpty()) {
      boot.waitingSince = NEVER;
    } else if (boot.nextSequence > first || boot.waitingSince == NEVER) {
      boot.waitingSince = now;
    }
  }

  /** So that no node can file its readings under another's name. */
  private NodeInfo underSiteName(NodeInfo info) {
    int node = info.origin().node();
    if (plan.isDevice(node)) {
      String name = plan.deviceName(node, info.name());
      boolean fits = name.getBytes(UTF_8).length <= NodeRecord.MAX_NAME_BYTES;
      names.put(node, fits ? name : "#" + node);
      news.accept(new News.Device(node, nameOf(node)));
    }
    return new NodeInfo(
        info.origin(),
        names.getOrDefault(node, info.name()),
        info.period(),
        info.heartbeat(),
        info.channels());
  }

  private String nameOf(int node) {
    return names.getOrDefault(node, "#" + node);
  }

  private Boots bootsOf(int node) {
    return boots.computeIfAbsent(node, any -> new Boots());
  }
}
