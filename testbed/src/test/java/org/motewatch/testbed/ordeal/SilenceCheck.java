package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.views.MemoryHistory;
import org.motewatch.protocol.record.ClockMark;

/** No fault opens on what was not received, and an outage changes no incident. */
final class SilenceCheck {
  private final Ordeal ordeal;
  private final Set<Long> opened = new HashSet<>();

  /** When each node's latest report arrived. */
  private final Map<String, Long> heard = new HashMap<>();

  SilenceCheck(Ordeal ordeal) {
    this.ordeal = ordeal;
  }

  void published(News item) {
    if (item instanceof News.Arrival arrival) {
      heard.put(arrival.node(), arrival.time());
    } else if (item instanceof News.Incident incident && opened.add(incident.id())) {
      Finding finding = incident.finding();
      if (finding.verdict() == Verdict.FAULT
          && finding.kind() != Kind.SILENT
          && ordeal.gateway.offsets.size() == 1
          && finding.nodes().stream()
              .anyMatch(node -> heard.getOrDefault(node, 0L) < finding.start())) {
        ordeal.broken(Promise.SILENCE, "nothing has been heard since the start of %s", finding);
      }
    }
  }

  /** Gives another gateway each stored record at the moment when its node made it. */
  void compareWithNoOutage(long lastReading) {
    List<Life.Made> records =
        ordeal.lives.stream()
            .flatMap(life -> life.made.stream())
            .filter(ordeal.custody::isStored)
            .sorted(Comparator.comparingLong(Life.Made::time))
            .toList();
    if (ordeal.gateway.hasFallenBehind()
        || ordeal.lives.stream().anyMatch(this::firstMarkWasOvertaken)
        || records.stream()
            .anyMatch(made -> ordeal.custody.arrivalOf(made) - made.time() > Timeline.HORIZON)) {
      return;
    }
    MemoryHistory unbroken = new MemoryHistory();
    GatewayCore core =
        new GatewayCore(
            ordeal.firstSettings.plan(),
            List.of(),
            new Random(0),
            new GatewayOutput() {
              @Override
              public void transmit(int port, int link, byte[] frame) {}

              @Override
              public void store(StoreRequest request) {}

              @Override
              public void publish(News news) {
                unbroken.accept(news);
              }
            },
            Site.START);
    core.stopAfter(lastReading);
    long time = Site.START;
    for (Life.Made made : records) {
      time =
          Math.max(time, made.time() + ordeal.gateway.offsets.floorEntry(made.time()).getValue());
      GatewayShell.give(core, made.record(), time);
    }
    core.finish(lastReading, Math.max(time, ordeal.gateway.time()));
    MemoryHistory actual = new MemoryHistory();
    ordeal.gateway.news.forEach(actual);
    List<Finding> extra = findings(actual);
    List<Finding> lacking = findings(unbroken);

    extra.stream()
        .filter(finding -> finding.end() == NEVER && finding.start() < lastReading)
        .forEach(finding -> ordeal.broken(Promise.SILENCE, "never ended: %s", finding));
    lacking.removeIf(extra::remove);
    if (!extra.isEmpty() || !lacking.isEmpty()) {
      ordeal.broken(Promise.SILENCE, "the outages added %s and took away %s", extra, lacking);
    }
  }

  /** Then the boot's start is dated by a later mark, and so a little differently. */
  private boolean firstMarkWasOvertaken(Life life) {
    long[] arrivals =
        life.made.stream()
            .filter(made -> made.record() instanceof ClockMark)
            .mapToLong(ordeal.custody::arrivalOf)
            .filter(arrival -> arrival != NEVER)
            .toArray();
    return Arrays.stream(arrivals).anyMatch(arrival -> arrival < arrivals[0]);
  }

  /** The alarms of a boot that could not be dated go by their arrival. */
  private List<Finding> findings(MemoryHistory history) {
    Set<String> undated =
        ordeal.lives.stream()
            .filter(life -> !life.made.isEmpty() && !life.isReadable(ordeal))
            .map(life -> Site.nameOf(life.node))
            .collect(Collectors.toSet());
    return history.incidents().stream()
        .map(News.Incident::finding)
        .filter(finding -> finding.kind() != Kind.SILENT)
        .filter(finding -> finding.kind() != Kind.LIMIT || !undated.containsAll(finding.nodes()))
        .collect(Collectors.toCollection(ArrayList::new));
  }
}
