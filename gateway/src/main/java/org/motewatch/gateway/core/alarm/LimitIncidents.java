package org.motewatch.gateway.core.alarm;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Limit;

/**
 * Publishes the alarms of one node's name, one channel and one limit, as far as they have changed.
 */
final class LimitIncidents {
  /** So many stretches are kept whatever their age, so that a very late status finds its alarm. */
  private static final int ALWAYS_KEPT = 8;

  private static final int MOST_KEPT = 256;

  private static final class Published {
    long id;
    long decided;
    Finding finding = Finding.BLANK;
    double worst = Double.NaN;
    boolean suspect;

    /** The verdict covers the readings from the one time until just before the other. */
    long coveredFrom = NEVER;

    long coveredUntil = NEVER;

    Published transfer(StateIo io) {
      id = io.i64(id);
      decided = io.i64(decided);
      finding = finding.transfer(io);
      worst = io.f64(worst);
      suspect = io.flag(suspect);
      coveredFrom = io.i64(coveredFrom);
      coveredUntil = io.i64(coveredUntil);
      return this;
    }
  }

  final Limit limit;
  final Stretches stretches;
  private final String node;
  private final String channel;
  private final AlarmOutput output;
  private final Map<Long, Published> published = new TreeMap<>();
  private long openId;

  LimitIncidents(String node, String channel, Limit limit, AlarmOutput output) {
    this.node = node;
    this.channel = channel;
    this.limit = limit;
    this.output = output;
    this.stretches = new Stretches(limit);
  }

  boolean isOpen() {
    return openId != 0;
  }

  /** Goes on with an incident that is published already. */
  void adopt(News.Incident incident, Stretch stretch) {
    Published known = new Published();
    known.id = incident.id();
    known.decided = incident.decided();
    known.finding = incident.finding();
    known.coveredFrom = incident.finding().start();
    known.coveredUntil = known.coveredFrom;
    published.put(known.id, known);
    stretch.incident = known.id;
    stretches.add(stretch);
  }

  /** {@code notable} is in the channel's unit. */
  void publish(AlarmWording wording, SensorFaults faults, double notable) {
    List<AlarmPeriod> alarms = stretches.alarms();
    Set<Long> claimed = new HashSet<>();
    openId = 0;
    // If an alarm turns out to be two, the open one keeps the id, so no all-clear is told for it.
    Map<AlarmPeriod, Published> owners = new HashMap<>();
    alarms.stream()
        .filter(
            alarm ->
                alarm.open
                    && alarm.stretches.stream()
                        .anyMatch(one -> published.containsKey(one.incident)))
        .forEach(alarm -> owners.put(alarm, claim(alarm, claimed)));
    for (AlarmPeriod alarm : alarms) {
      Published one = owners.computeIfAbsent(alarm, any -> claim(alarm, claimed));
      update(one, alarm, wording, faults);
      if (alarm.worst() != one.worst) {
        one.worst = alarm.worst();
        output.publish(new News.Severity(one.id, limit.excess(one.worst) / notable));
      }
      cover(one, alarm.start(), alarm.lastPast());
      openId = alarm.open ? one.id : openId;
    }
    for (Published gone : List.copyOf(published.values())) {
      if (!claimed.contains(gone.id)) {
        published.remove(gone.id);
        output.publish(new News.Withdrawal(gone.id, holderOf(gone.finding.start(), alarms)));
      }
    }
    forgetOld(alarms);
  }

  void coverUntilNow() {
    if (isOpen()) {
      Published open = Objects.requireNonNull(published.get(openId));
      cover(open, open.coveredFrom, output.now());
    }
  }

  /** These faults are about to be forgotten. */
  void keepSuspicion(SensorFaults faults) {
    published
        .values()
        .forEach(one -> one.suspect |= faults.touch(one.finding.start(), one.finding.end()));
  }

  /** The readings are over, so the open alarm ends with the last one that was past the limit. */
  void finish(AlarmWording wording, SensorFaults faults) {
    for (AlarmPeriod alarm : stretches.alarms()) {
      if (alarm.open) {
        alarm.open = false;
        update(Objects.requireNonNull(published.get(openId)), alarm, wording, faults);
      }
    }
  }

  LimitIncidents transfer(StateIo io) {
    stretches.transfer(io);
    io.values(published, one -> one.id, Published::new, one -> one.transfer(io));
    openId = io.i64(openId);
    return this;
  }

  /** An alarm keeps the oldest id among its stretches, and with it its acknowledgement. */
  private Published claim(AlarmPeriod alarm, Set<Long> claimed) {
    long id =
        alarm.stretches.stream()
            .mapToLong(stretch -> stretch.incident)
            .filter(known -> published.containsKey(known) && !claimed.contains(known))
            .min()
            .orElseGet(output.incidentIds());
    claimed.add(id);
    alarm.stretches.forEach(stretch -> stretch.incident = id);
    return published.computeIfAbsent(
        id,
        any -> {
          Published fresh = new Published();
          fresh.id = id;
          fresh.decided = output.now();
          return fresh;
        });
  }

  private void update(Published one, AlarmPeriod alarm, AlarmWording wording, SensorFaults faults) {
    long end = alarm.open ? NEVER : alarm.lastPast();
    boolean suspect = one.suspect || faults.touch(alarm.start(), end);
    Finding finding =
        new Finding(
            Verdict.EVENT,
            Kind.LIMIT,
            List.of(node),
            List.of(channel),
            alarm.start(),
            end,
            1,
            wording.of(alarm, suspect));
    if (!finding.equals(one.finding)) {
      one.finding = finding;
      output.publish(new News.Incident(one.id, one.decided, finding));
    }
  }

  private void cover(Published one, long from, long to) {
    if (one.coveredFrom == NEVER) {
      one.coveredFrom = from;
      one.coveredUntil = from;
    }
    coverSpan(one, from, one.coveredFrom - 1);
    coverSpan(one, one.coveredUntil, to);
    one.coveredFrom = Math.min(one.coveredFrom, from);
    one.coveredUntil = Math.max(one.coveredUntil, to + 1);
  }

  private void coverSpan(Published one, long from, long to) {
    if (from <= to) {
      output.publish(
          new News.Coverage(
              one.id, Span.of(node, channel, from, to).onlyPast(limit), output.now()));
    }
  }

  /** The alarm that an incident from this time has become part of; 0 if there is none. */
  private static long holderOf(long time, List<AlarmPeriod> alarms) {
    return alarms.stream()
        .filter(alarm -> alarm.start() <= time && (alarm.open || time <= alarm.lastPast()))
        .mapToLong(alarm -> alarm.first().incident)
        .findFirst()
        .orElse(0);
  }

  private void forgetOld(List<AlarmPeriod> alarms) {
    boolean oldestIsSettled =
        alarms.isEmpty()
            || (!alarms.get(0).open
                && Objects.requireNonNull(published.get(alarms.get(0).first().incident)).decided
                    < output.now() - Timeline.HORIZON
                && alarms.get(0).lastPast() < output.now() - Timeline.HORIZON);
    if (stretches.size() > (oldestIsSettled ? ALWAYS_KEPT : MOST_KEPT)) {
      stretches.forgetOldest(alarms);
      published
          .keySet()
          .retainAll(stretches.alarms().stream().map(alarm -> alarm.first().incident).toList());
    }
  }
}
