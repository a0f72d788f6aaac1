package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;

/** Makes a gateway's mistake, if the sabotage is one, by changing what goes in or comes out. */
final class GatewaySabotage {
  private final Sabotage sabotage;
  private final Map<Long, News.Incident> alarms = new TreeMap<>();
  private final Map<List<String>, Double> middles = new HashMap<>();
  private final Set<List<Object>> edges = new HashSet<>();

  GatewaySabotage(Sabotage sabotage) {
    this.sabotage = sabotage;
  }

  SitePlan plan(SitePlan plan) {
    return sabotage != Sabotage.LIMITS_ONLY_ON_NODES
        ? plan
        : new SitePlan(
            plan.members(),
            plan.scheme(),
            plan.windows(),
            plan.theta(),
            plan.heartbeat(),
            plan.channels(),
            plan.reasoning());
  }

  /** What it makes up on hearing of a record. */
  List<News> stored(NodeRecord record, long now) {
    if (sabotage != Sabotage.ALARM_ENDS_WITH_ITS_BOOT || !(record instanceof NodeInfo info)) {
      return List.of();
    }
    return alarms.values().stream()
        .filter(
            alarm ->
                alarm.finding().end() == NEVER && alarm.finding().nodes().contains(info.name()))
        .<News>map(
            alarm -> new News.Incident(alarm.id(), alarm.decided(), alarm.finding().endedAt(now)))
        .toList();
  }

  Optional<News> shown(News item, long now) {
    if (item instanceof News.Incident incident && incident.finding().kind() == Kind.LIMIT) {
      alarms.put(incident.id(), incident);
      Finding alarm = incident.finding();
      boolean isRepeat = !edges.add(List.of(alarm.nodes(), alarm.start(), alarm.end()));
      return Optional.of(item).filter(any -> sabotage != Sabotage.STATUS_HEARD_ONCE || !isRepeat);
    } else if (item instanceof News.Enclosure range && range.low() < range.high()) {
      middles.put(List.of(range.node(), range.channel()), (range.low() + range.high()) / 2);
    }
    return switch (sabotage) {
      case GAPS_NOT_SHOWN ->
          Optional.of(item)
              .filter(
                  any ->
                      !(item instanceof News.Enclosure range && range.status() == News.Status.GAP));
      case NO_SECOND_THOUGHTS ->
          Optional.of(item).filter(any -> !(item instanceof News.Withdrawal));
      case SILENCE_CALLED_STUCK -> Optional.of(calledStuck(item));
      case MIDDLE_OF_A_RANGE_AS_READING ->
          Optional.of(
              item instanceof News.Reading read
                  ? new News.Reading(
                      read.node(),
                      read.channel(),
                      read.time(),
                      middles.getOrDefault(List.of(read.node(), read.channel()), read.value()))
                  : item);
      case READING_DATED_BY_ITS_ARRIVAL ->
          Optional.of(
              item instanceof News.Reading read
                  ? new News.Reading(read.node(), read.channel(), now, read.value())
                  : item);
      default -> Optional.of(item);
    };
  }

  private static News calledStuck(News item) {
    if (!(item instanceof News.Incident incident) || incident.finding().kind() != Kind.SILENT) {
      return item;
    }
    Finding was = incident.finding();
    return new News.Incident(
        incident.id(),
        incident.decided(),
        new Finding(
            was.verdict(),
            Kind.STUCK,
            was.nodes(),
            was.channels(),
            incident.decided(),
            was.end(),
            was.confidence(),
            was.reason()));
  }
}
