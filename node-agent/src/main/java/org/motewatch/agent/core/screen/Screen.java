package org.motewatch.agent.core.screen;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.Arrays;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.wire.RecordCodec;

/** A channel's physical limits and its scale: the smallest change, the tolerance, what matters. */
public final class Screen {
  private static final int RECENT = 15;
  private static final int MEMORY = 512;
  private static final double CHANGES_PER_TOLERANCE = 3;

  private final ChannelProfile profile;
  private final double countsPerUnit;
  private final double[] recentChanges = new double[RECENT];
  private final double[] sortedChanges = new double[RECENT];
  private long changes;
  private double previous = Double.NaN;
  private double usualChange;
  private double quantum;
  private double tolerance;
  private double notable;

  public Screen(ChannelProfile profile) {
    this.profile = profile;
    this.countsPerUnit = profile.countsPerUnit();
    rescale();
  }

  public ChannelProfile profile() {
    return profile;
  }

  /** False for NaN, and for what the wire cannot carry; either is a missing reading. */
  public boolean isReading(double value) {
    return Math.abs(value * countsPerUnit) <= (double) (RecordCodec.MAX_COUNT / 8);
  }

  public boolean isInRange(double value) {
    return value >= profile.min() && value <= profile.max();
  }

  public boolean isTooFast(double change, long elapsed) {
    return Math.abs(change) > notable() + profile.maxRate() * (double) elapsed / (double) SECOND;
  }

  public double countsPerUnit() {
    return countsPerUnit;
  }

  public long counts(double value) {
    return Math.round(value * countsPerUnit);
  }

  public void learn(double value) {
    double change = Math.abs(value - previous);
    previous = value;
    if (change > 0 && (quantum == 0 || change < quantum)) {
      quantum = change;
      rescale();
    }
    if (profile.tolerance() == 0 && !Double.isNaN(change)) {
      double median = medianWith(change);
      usualChange +=
          (median - usualChange) / (double) Math.max(1, Math.min(changes - RECENT, MEMORY));
      rescale();
    }
  }

  /** The smallest change that the sensor has made; 0 until it has made one. */
  public double quantum() {
    return quantum;
  }

  public double tolerance() {
    return tolerance;
  }

  public double notable() {
    return notable;
  }

  /** The new change takes the place of the oldest, and moves from there to its rank. */
  private double medianWith(double change) {
    int slot = (int) (changes % RECENT);
    int at = changes < RECENT ? slot : Arrays.binarySearch(sortedChanges, recentChanges[slot]);
    int count = (int) Math.min(++changes, RECENT);
    for (; at > 0 && sortedChanges[at - 1] > change; at--) {
      sortedChanges[at] = sortedChanges[at - 1];
    }
    for (; at + 1 < count && sortedChanges[at + 1] < change; at++) {
      sortedChanges[at] = sortedChanges[at + 1];
    }
    sortedChanges[at] = change;
    recentChanges[slot] = change;
    return sortedChanges[(count - 1) / 2];
  }

  private void rescale() {
    double learned = Math.max(quantum, CHANGES_PER_TOLERANCE * usualChange);
    tolerance =
        Math.max(1 / countsPerUnit, profile.tolerance() > 0 ? profile.tolerance() : learned);
    notable = profile.notableAt(tolerance);
  }
}
