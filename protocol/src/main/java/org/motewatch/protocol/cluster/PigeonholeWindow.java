package org.motewatch.protocol.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.record.WindowClusters.Box;
import org.motewatch.protocol.record.WindowClusters.Candidate;

/** Gathers one window's readings and records for merging, at a relay or at the gateway. */
public final class PigeonholeWindow {
  private final int dimensions;
  private final int theta;
  private final List<Cluster<Candidate>> clusters = new ArrayList<>();
  private final Set<Candidate> seen = new HashSet<>();
  private long readings;

  public PigeonholeWindow(int dimensions, int theta) {
    this.dimensions = dimensions;
    this.theta = theta;
  }

  public void add(Candidate reading) {
    readings++;
    addOnce(reading);
  }

  public void add(WindowClusters record) {
    readings += record.readings();
    record.candidates().forEach(this::addOnce);
    for (Box box : record.ranges()) {
      // The wire does not say how large a NOC is; any size above theta merges alike.
      clusters.add(
          Cluster.range(
              spread(box.channels(), box.low()),
              spread(box.channels(), box.high()),
              theta + 1,
              List.of()));
    }
  }

  public long readings() {
    return readings;
  }

  /** In whole counts, which lose nothing since readings differ by whole counts. */
  public double[] permissionRange() {
    double[] permission = Clustering.permissionRange(clusters, readings);
    return Arrays.stream(Arrays.copyOf(permission, dimensions)).map(Math::floor).toArray();
  }

  /** Merges all that was added, and hands on the NOCs and the readings of the OCCs. */
  public void merge(double[] permission, Consumer<Box> ranges, Consumer<Candidate> candidates) {
    for (Cluster<Candidate> cluster : Clustering.merge(clusters, permission)) {
      if (cluster.isOutlierCandidate(theta)) {
        cluster.members().forEach(candidates);
      } else {
        ranges.accept(box(cluster));
      }
    }
  }

  /** One value for each dimension, with NaN where the bit in {@code channels} is clear. */
  public double[] spread(long channels, List<Long> packed) {
    double[] values = new double[dimensions];
    int next = 0;
    for (int k = 0; k < dimensions; k++) {
      values[k] = (channels >> k & 1) == 0 ? Double.NaN : packed.get(next++).doubleValue();
    }
    return values;
  }

  /** A batch that was sent again must not lift its readings above theta. */
  private void addOnce(Candidate reading) {
    if (seen.add(reading)) {
      clusters.add(Cluster.point(reading, spread(reading.channels(), reading.values())));
    }
  }

  private Box box(Cluster<Candidate> cluster) {
    long channels = 0;
    List<Long> low = new ArrayList<>();
    List<Long> high = new ArrayList<>();
    for (int k = 0; k < dimensions; k++) {
      if (!Double.isNaN(cluster.low(k))) {
        channels |= 1L << k;
        low.add((long) cluster.low(k));
        high.add((long) cluster.high(k));
      }
    }
    return new Box(channels, low, high);
  }
}
