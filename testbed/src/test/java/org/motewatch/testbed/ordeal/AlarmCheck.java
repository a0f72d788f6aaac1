package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.profiles.Durations;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.record.NodeRecord;

/** Holds the alarms of the gateway's present limit against what the sensors truly read. */
final class AlarmCheck {
  /** A status of which the gateway has heard, with the true time of its sample. */
  private record Heard(int node, long time, LimitStatus status) {}

  private final Ordeal ordeal;
  private final Map<Long, Finding> alarms = new TreeMap<>();
  private final List<Heard> heard = new ArrayList<>();

  /** The nodes at which an alarm has ended in this round of the gateway. */
  private final Set<String> allClears = new HashSet<>();

  private final Map<Long, Finding> alarmsAtBackup = new HashMap<>();
  private int heardAtBackup;

  AlarmCheck(Ordeal ordeal) {
    this.ordeal = ordeal;
  }

  void stored(NodeRecord record) {
    if (record instanceof ChannelStatus status && !status.limits().isEmpty()) {
      Life life =
          ordeal.lives.stream()
              .filter(
                  one -> one.node == record.origin().node() && one.boot == record.origin().boot())
              .findFirst()
              .orElseThrow();
      heard.add(new Heard(life.node, life.timeOfSample(status.tick()), status.limits().get(0)));
    }
  }

  void published(News item) {
    if (item instanceof News.Incident incident && incident.finding().kind() == Kind.LIMIT) {
      noteEnd(alarms.put(incident.id(), incident.finding()));
    } else if (item instanceof News.Withdrawal withdrawal) {
      noteEnd(alarms.remove(withdrawal.incident()));
    }
  }

  void backUp() {
    alarmsAtBackup.clear();
    alarmsAtBackup.putAll(alarms);
    heardAtBackup = heard.size();
  }

  void restoreBackup() {
    alarms.clear();
    alarms.putAll(alarmsAtBackup);
    heard.subList(heardAtBackup, heard.size()).clear();
  }

  /** The gateway's limit is another now, and what nodes said of earlier ones no longer counts. */
  void limitChanged() {
    heard.replaceAll(
        one -> new Heard(one.node(), one.time(), LimitStatus.clear(one.status().limit())));
  }

  /** Only a reading inside the limit, after the last that is known to be past it, ends an alarm. */
  void endRound() {
    if (allClears.isEmpty() || ordeal.gateway.hasFallenBehind()) {
      allClears.clear();
      return;
    }
    for (NodeShell node : ordeal.nodes) {
      if (allClears.remove(Site.nameOf(node.number)) && openAt(node.number).isEmpty()) {
        long lastPast =
            heardOf(node.number)
                .filter(
                    one -> one.status().raised() && one.status().side() == LimitStatus.Side.PAST)
                .mapToLong(Heard::time)
                .max()
                .orElse(Long.MIN_VALUE);
        if (!hasRead(node.number, lastPast, NEVER, value -> limit().excess(value) <= 0)) {
          ordeal.broken(
              Promise.ALARMS,
              "all clear at node %d at %.3f s, with no reading inside",
              node.number,
              Ordeal.seconds(ordeal.agenda.now()));
        }
      }
    }
  }

  /** Once the outboxes are empty. */
  void check() {
    if (ordeal.gateway.hasFallenALittleBehind()) {
      return;
    }
    for (NodeShell node : ordeal.nodes) {
      checkPresentState(node);
      checkEachIsToldOnce(node.number);
      String name = Site.nameOf(node.number);
      if (!node.life().settings.limit().equals(limit())
          && node.life().isReadable(ordeal)
          && !ordeal.gateway.wasRestored()
          && heard.stream()
              .anyMatch(one -> one.node() == node.number && one.time() >= node.life().start)
          && ordeal.gateway.core().troubles().stream()
              .noneMatch(trouble -> trouble.blocksLimit() && trouble.nodes().contains(name))) {
        ordeal.broken(
            Promise.ALARMS, "nobody is told that node %d runs another limit", node.number);
      }
    }
  }

  private void checkPresentState(NodeShell node) {
    Life life = node.life();
    Settings settings = life.settings;
    boolean runsIt = settings.limit().equals(limit());
    long end = ordeal.site.end();
    // A limit that only the gateway holds has only the reports' readings to go by.
    long sure =
        limit().duration()
            + 3 * settings.period()
            + (runsIt || limit().duration() == 0 ? 0 : settings.plan().heartbeat());
    long settled = 2 * settings.plan().heartbeat() + settings.plan().windows().length();
    boolean lacksReports =
        limit().duration() > 0 && life.made.stream().anyMatch(made -> made.record() instanceof Gap);
    if (!runsIt && (!life.isReadable(ordeal) || ordeal.gateway.mayLack(life) || lacksReports)) {
      return;
    }
    int open = openAt(node.number).size();
    if (open > 1
        || (open == 0
            && life.start < end - sure
            && !hasRead(node.number, end - sure, end, value -> limit().excess(value) <= 0))) {
      ordeal.broken(
          Promise.ALARMS, "node %d is past its limit, and has %d open alarms", node.number, open);
    } else if (open == 1
        && !ordeal.gateway.hasFallenBehind()
        && life.start < end - settled
        && !hasRead(node.number, end - settled, end, value -> limit().excess(value) > 0)) {
      ordeal.broken(
          Promise.ALARMS,
          "node %d has long been inside its limit, and has an open alarm",
          node.number);
    }
  }

  private void checkEachIsToldOnce(int node) {
    List<Finding> told = alarmsAt(node).sorted(Comparator.comparingLong(Finding::start)).toList();
    long ended =
        heardOf(node)
            .filter(
                one -> one.status().raised() && one.status().over() && !one.status().continues())
            .map(one -> one.status().since())
            .distinct()
            .count();
    if (told.isEmpty()
        ? heardOf(node).anyMatch(one -> one.status().raised())
        : told.size() < ended && ordeal.upheavals.isEmpty() && isDated(node)) {
      ordeal.broken(
          Promise.ALARMS,
          "node %d raised more than the %d alarms that were told",
          node,
          told.size());
    }
    for (int i = 1; i < told.size() && ordeal.gateway.offsets.size() == 1 && isDated(node); i++) {
      long slack =
          TimeCheck.allowance(ordeal, ordeal.site.nodes(), ordeal.site.duration())
              + (ordeal.gateway.wasRestored() ? SECOND : 0);
      if (!told.get(i - 1).reason().contains("no longer applies")
          && !hasRead(
              node,
              told.get(i - 1).end() - slack,
              told.get(i).start() + slack,
              value -> limit().excess(value) <= 0)) {
        ordeal.broken(
            Promise.ALARMS, "no reading inside parts %s from %s", told.get(i - 1), told.get(i));
      }
    }
  }

  private boolean isDated(int node) {
    return alarmsAt(node).noneMatch(alarm -> alarm.reason().contains("did not know the time"))
        && ordeal.lives.stream()
            .allMatch(life -> life.node != node || life.made.isEmpty() || life.isReadable(ordeal));
  }

  private void noteEnd(Finding before) {
    if (before != null && before.end() == NEVER && isOfLimit(before)) {
      allClears.add(before.nodes().get(0));
    }
  }

  private Stream<Heard> heardOf(int node) {
    return heard.stream().filter(one -> one.node() == node && one.status().limit().equals(limit()));
  }

  private boolean hasRead(int node, long from, long to, DoublePredicate test) {
    return ordeal.lives.stream()
        .filter(life -> life.node == node)
        .flatMap(life -> life.samples.stream())
        .anyMatch(
            sample -> sample.time() > from && sample.time() <= to && test.test(sample.values()[0]));
  }

  private List<Finding> openAt(int node) {
    return alarmsAt(node).filter(alarm -> alarm.end() == NEVER).toList();
  }

  private Stream<Finding> alarmsAt(int node) {
    return alarms.values().stream()
        .filter(alarm -> alarm.nodes().contains(Site.nameOf(node)) && isOfLimit(alarm));
  }

  private boolean isOfLimit(Finding alarm) {
    Limit limit = limit();
    return alarm
        .reason()
        .contains(
            (limit.above() ? "above" : "below")
                + " the limit of "
                + BigDecimal.valueOf(limit.threshold()).stripTrailingZeros().toPlainString()
                + (limit.duration() == 0
                    ? " C,"
                    : " C for " + Durations.exact(limit.duration()) + ","));
  }

  private Limit limit() {
    return ordeal.gateway.settings.limit();
  }
}
