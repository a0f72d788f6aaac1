package org.motewatch.protocol.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * A cluster range (CR) in d dimensions. A dimension that its readings lack is NaN.
 *
 * @param <M> what identifies a member
 */
public final class Cluster<M> {
  private final double[] low;
  private final double[] high;
  private final List<M> members;
  private int size;

  private Cluster(double[] low, double[] high, int size, List<M> members) {
    this.low = low;
    this.high = high;
    this.size = size;
    this.members = members;
  }

  /** A single reading. */
  public static <M> Cluster<M> point(M member, double... values) {
    double[] own = Arrays.copyOf(values, values.length);
    return new Cluster<>(own, own, 1, List.of(member));
  }

  /** A range that stands for {@code size} readings, of which only {@code members} are known. */
  public static <M> Cluster<M> range(double[] low, double[] high, int size, List<M> members) {
    return new Cluster<>(
        Arrays.copyOf(low, low.length),
        Arrays.copyOf(high, high.length),
        size,
        new ArrayList<>(members));
  }

  public int dimensions() {
    return low.length;
  }

  public double low(int dimension) {
    return low[dimension];
  }

  public double high(int dimension) {
    return high[dimension];
  }

  public int size() {
    return size;
  }

  public List<M> members() {
    return Collections.unmodifiableList(members);
  }

  /** An outlier candidate cluster (OCC) has at most theta readings; any other is a NOC. */
  public boolean isOutlierCandidate(int theta) {
    return size <= theta;
  }

  /** Definitions 2 and 3: within the permission range on every dimension. */
  boolean overlaps(Cluster<M> other, double[] permission) {
    for (int k = 0; k < low.length; k++) {
      if (Double.isNaN(low[k]) != Double.isNaN(other.low[k])
          || other.low[k] - high[k] > permission[k]
          || low[k] - other.high[k] > permission[k]) {
        return false;
      }
    }
    return true;
  }

  Cluster<M> copy() {
    return range(low, high, size, members);
  }

  /** Only for a copy that {@link Clustering} has not handed out yet. */
  void absorb(Cluster<M> other) {
    for (int k = 0; k < low.length; k++) {
      low[k] = Math.min(low[k], other.low[k]);
      high[k] = Math.max(high[k], other.high[k]);
    }
    size += other.size;
    for (int i = 0; i < other.members.size(); i++) {
      members.add(other.members.get(i));
    }
  }
}
