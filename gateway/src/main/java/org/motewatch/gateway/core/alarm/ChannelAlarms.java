package org.motewatch.gateway.core.alarm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.limit.LimitFollower;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ChannelStatus.Source;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;

/**
 * One channel of one node's name. The node sees every reading, so its word on a limit counts. A
 * limit that it does not run, the gateway follows itself, on the readings that it gets.
 */
final class ChannelAlarms {
  private static final Limit BLANK = new Limit(false, 0);

  final String node;
  final String channel;
  private final AlarmOutput output;

  /** These are short lists without repeats. Sets would take many megabytes on a large site. */
  private final List<LimitIncidents> incidents = new ArrayList<>(0);

  private final List<Limit> planned = new ArrayList<>(0);

  /** The owner has taken these from the site file, though the node may still run them. */
  private final List<Limit> dropped = new ArrayList<>(0);

  /**
   * The limits of the node's latest boot, of which there are {@code runCount} once all have come.
   */
  private final List<Limit> run = new ArrayList<>(0);

  private final SensorFaults faults = new SensorFaults();
  private int runCount;
  private Moment statedAt = Moment.NONE;
  private LatestValue latest = LatestValue.NONE;

  /** In the channel's unit; 0 until the node has said it. */
  private double notable;

  ChannelAlarms(String node, String channel, AlarmOutput output) {
    this.node = node;
    this.channel = channel;
    this.output = output;
  }

  boolean isLost() {
    return latest.isLost();
  }

  boolean hasLimit() {
    return !planned.isEmpty() || !dropped.containsAll(run);
  }

  boolean isStatedBy(long boot) {
    return !statedAt.isOfGateway() && statedAt.boot() == boot && run.size() == runCount;
  }

  boolean runsThePlannedLimits() {
    return runsAllPlannedLimits() && planned.containsAll(run);
  }

  boolean runsAllPlannedLimits() {
    return run.containsAll(planned);
  }

  Collection<LimitIncidents> limits() {
    return incidents;
  }

  LimitIncidents limit(Limit limit) {
    for (LimitIncidents known : incidents) {
      if (known.limit.equals(limit)) {
        return known;
      }
    }
    LimitIncidents fresh = new LimitIncidents(node, channel, limit, output);
    incidents.add(fresh);
    return fresh;
  }

  boolean isDropped(Limit limit) {
    return dropped.contains(limit);
  }

  double notable() {
    return notable > 0 ? notable : output.plan().channels().find(channel, 0).notableAt(1);
  }

  /** The site file gives the channel these limits now. */
  void plan(List<Limit> limits) {
    List<Limit> gone = planned.stream().filter(limit -> !limits.contains(limit)).toList();
    planned.clear();
    planned.addAll(limits);
    dropped.addAll(gone);
    dropped.removeAll(limits);
    gone.forEach(
        limit ->
            limit(limit).stretches.add(Stretch.removal(limit, Moment.ofGateway(output.now()))));
    followUnrun(latest);
    publish();
  }

  /** The node has left the site. */
  void leave() {
    endAll(Moment.ofGateway(output.now()));
  }

  /** A boot that began at this moment has no such channel, so its sensor has been taken out. */
  void miss(Moment bootStart) {
    if (!bootStart.isBefore(statedAt)) {
      endAll(bootStart);
    }
  }

  void add(ChannelStatus status, Moment at) {
    notable =
        Math.max(notable, (double) status.notable() / ChannelInfo.countsPerUnit(status.decimals()));
    for (LimitStatus one : status.limits()) {
      if (!dropped.contains(one.limit())) {
        limit(one.limit()).stretches.add(new Stretch(one, at, status.decimals()));
      }
    }
    if (!at.mayBeOld() && !at.isBefore(statedAt)) {
      noteRun(at, status.limitCount(), status.limits().stream().map(LimitStatus::limit).toList());
    }
    LatestValue value =
        new LatestValue(
            at.atTick(status.readTick()), status.source(), status.value(), status.decimals());
    note(value);
    // A value that holds on counts towards a limit's duration.
    followUnrun(new LatestValue(at, status.source(), status.value(), status.decimals()));
    publish();
  }

  /** A reading that a report has brought. The caller publishes once it has added all. */
  void add(LatestValue reading) {
    note(reading);
    followUnrun(reading);
  }

  void publish() {
    if (!incidents.isEmpty()) {
      AlarmWording wording = wording();
      limits().forEach(one -> one.publish(wording, faults, notable()));
    }
  }

  boolean hasFaults() {
    return !faults.isEmpty();
  }

  void faultFound(long incident, long start, long end) {
    faults.put(incident, start, end);
    publish();
  }

  void faultWithdrawn(long incident) {
    if (faults.remove(incident)) {
      publish();
    }
  }

  void endWindow() {
    if (!faults.isEmpty()) {
      // These can no longer be judged again, nor can a late alarm from their time still come.
      SensorFaults settled = faults.takeBefore(output.now() - 2 * Timeline.HORIZON);
      limits().forEach(one -> one.keepSuspicion(settled));
    }
    for (LimitIncidents one : limits()) {
      one.coverUntilNow();
    }
  }

  void finish() {
    limits().forEach(one -> one.finish(wording(), faults));
  }

  ChannelAlarms transfer(StateIo io) {
    io.each(
        incidents,
        () -> new LimitIncidents(node, channel, BLANK, output),
        one -> {
          Limit limit = transfer(one.limit, io);
          return (io.isRestoring() ? new LimitIncidents(node, channel, limit, output) : one)
              .transfer(io);
        });
    for (List<Limit> limits : List.of(planned, dropped, run)) {
      io.each(limits, () -> BLANK, limit -> transfer(limit, io));
    }
    faults.transfer(io);
    runCount = io.i32(runCount);
    statedAt = statedAt.transfer(io);
    latest = latest.transfer(io);
    notable = io.f64(notable);
    return this;
  }

  private static Limit transfer(Limit limit, StateIo io) {
    return new Limit(io.flag(limit.above()), io.f64(limit.threshold()), io.i64(limit.duration()));
  }

  private void endAll(Moment at) {
    limits().stream()
        .filter(LimitIncidents::isOpen)
        .forEach(one -> one.stretches.add(Stretch.removal(one.limit, at)));
    publish();
  }

  private void noteRun(Moment at, int count, List<Limit> some) {
    if (at.boot() != statedAt.boot()) {
      run.clear();
    }
    statedAt = at;
    runCount = count;
    some.stream().filter(limit -> !run.contains(limit)).forEach(run::add);
    if (run.size() == count) {
      dropped.retainAll(run);
      for (LimitIncidents one : limits()) {
        if (one.isOpen() && !run.contains(one.limit) && !planned.contains(one.limit)) {
          one.stretches.add(Stretch.removal(one.limit, at));
        }
      }
    }
  }

  private void note(LatestValue value) {
    if (value.at().mayBeOld() || value.at().isBefore(latest.at()) || value.repeats(latest)) {
      return;
    }
    latest = value;
    if (value.isLost()) {
      output.publish(new News.SensorLost(node, channel, value.at().time()));
    } else if (value.source() == Source.READ && value.at().certainty() == Moment.Certainty.DATED) {
      output.publish(new News.Reading(node, channel, value.at().time(), value.value()));
    }
  }

  private void followUnrun(LatestValue reading) {
    Moment at = reading.at();
    if (reading.isLost() || !isStatedBy(at.boot()) || run.containsAll(planned)) {
      return;
    }
    LimitFollower follower =
        LimitFollower.of(output.plan().windows().length(), output.plan().heartbeat());
    double countsPerUnit = ChannelInfo.countsPerUnit(reading.decimals());
    for (Limit limit : planned) {
      if (run.contains(limit)) {
        continue;
      }
      Stretches stretches = limit(limit).stretches;
      Stretch last = stretches.lastBy(at.atTick(Long.MAX_VALUE)).orElse(null);
      if (last == null || last.at.isBefore(at)) {
        LimitStatus was = last == null ? LimitStatus.atBoot(limit, at.tick()) : last.status;
        LimitStatus is =
            follower.next(
                was,
                at.tick(),
                reading.counts(),
                Math.round(notable() * countsPerUnit),
                countsPerUnit);
        if (!reading.isRetained() || is.side() == LimitStatus.Side.PAST) {
          stretches.add(new Stretch(is, at, reading.decimals()));
        }
      }
    }
  }

  private AlarmWording wording() {
    return new AlarmWording(channel, output.plan().channels().find(channel, 0).unit(), latest);
  }
}
