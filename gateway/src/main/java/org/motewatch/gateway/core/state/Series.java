package org.motewatch.gateway.core.state;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.record.Condition;

/** One channel of one node, or the dew point that two of its channels give. */
public final class Series {
  public final WatchedNode node;
  public final ChannelProfile profile;

  final DoubleUnaryOperator toStandard;
  public final Track track = new Track();
  public final Motion motion = new Motion();
  public final Peers peers = new Peers();
  public final Routine routine = new Routine();
  public final Episode episode = new Episode();

  /** The same channel at the node's neighbours, nearest first. */
  public final List<Series> neighbours = new ArrayList<>();

  /** The incident of its latest spikes, and when the last of them was read. */
  public String spikeCase = "";

  public long lastSpike;

  /** The same for marked readings that turned out to be an event. */
  public String blipCase = "";

  public long lastBlip;

  private final List<Coupling> couplings = new ArrayList<>();
  private final Average usualHalfWidth = new Average();
  private double tolerance;
  private double notable;

  Series(WatchedNode node, ChannelProfile profile) {
    this.node = node;
    this.profile = profile;
    this.toStandard = profile.toStandard();
    setTolerance(profile.tolerance());
  }

  public String name() {
    return profile.name();
  }

  /** The least change that matters. A tolerance that the node learns shows in its ranges. */
  public double notable() {
    return notable;
  }

  public double usualHalfWidth() {
    return usualHalfWidth.mean();
  }

  /** Whether it has a value in this window that its node has not called into question. */
  public boolean isReadable() {
    return track.isPresent()
        && (track.condition == Condition.SOUND
            || (track.condition == Condition.REPEATING && !episode.is(Verdict.FAULT)));
  }

  /** Whether others may be compared with it, and learn from it. */
  public boolean isHealthy() {
    if (node.isDewPoint(this)) {
      return node.temperature().isHealthy() && node.humidity().isHealthy();
    }
    boolean vague =
        usualHalfWidth.count() > 0
            && track.halfWidth > 4 * notable
            && track.halfWidth > 4 * usualHalfWidth.mean();
    return isReadable()
        && !vague
        && episode.caseKey.isEmpty()
        && episode.symptom != Symptom.DEPARTURE;
  }

  /** Where a drift of this channel shows: in the dew point if it is half of one, else in itself. */
  public Series driftWitness() {
    return node.partnerOf(this) == null ? this : node.dewPoint();
  }

  /** The event that it is part of; empty if none. */
  public String eventCase() {
    return episode.is(Verdict.EVENT) ? episode.caseKey : blipCase;
  }

  /** One event has been merged into another. */
  public void moveCase(String from, String to) {
    episode.caseKey = episode.caseKey.equals(from) ? to : episode.caseKey;
    blipCase = blipCase.equals(from) ? to : blipCase;
  }

  public Coupling couplingWith(Series other) {
    for (Coupling coupling : couplings) {
      if (coupling.channel.equals(other.name())) {
        return coupling;
      }
    }
    couplings.add(new Coupling(other.name()));
    return couplings.get(couplings.size() - 1);
  }

  /** What it reads from now on is normal. */
  public void forgetLevels() {
    motion.restart(Double.NaN);
    motion.slowLevel.clear();
    motion.offZone = Double.NaN;
    peers.list.forEach(peer -> peers.forget(peer.node));
    peers.usualResidual.clear();
    peers.longLevel.clear();
    peers.roomOffset.clear();
    peers.lasting = 0;
    peers.straying = 0;
  }

  void setTolerance(double stated) {
    tolerance = stated;
    rescale();
  }

  private void rescale() {
    notable =
        profile.notableAt(
            tolerance > 0 ? tolerance : Math.max(Double.MIN_NORMAL, usualHalfWidth.mean()));
  }

  void learnHalfWidth(int memory) {
    if (isHealthy()) {
      usualHalfWidth.add(track.halfWidth, memory);
      rescale();
    }
  }

  void transfer(StateIo io) {
    track.transfer(io);
    motion.transfer(io);
    peers.transfer(io);
    routine.transfer(io);
    episode.transfer(io);
    spikeCase = io.text(spikeCase);
    lastSpike = io.i64(lastSpike);
    blipCase = io.text(blipCase);
    lastBlip = io.i64(lastBlip);
    io.each(couplings, () -> new Coupling(""), coupling -> coupling.transfer(io));
    usualHalfWidth.transfer(io);
    setTolerance(io.f64(tolerance));
  }
}
