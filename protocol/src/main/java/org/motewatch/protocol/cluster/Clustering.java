package org.motewatch.protocol.cluster;

import java.util.ArrayList;
import java.util.List;

/** The permission range (PR), and merging within it. */
public final class Clustering {
  private Clustering() {}

  /**
   * Equation 1, for each dimension: (max - min) / (n - 1). By the pigeonhole principle, at least
   * two of the n readings are that close.
   */
  public static double[] permissionRange(List<? extends Cluster<?>> clusters, long readings) {
    double[] permission = new double[clusters.isEmpty() ? 0 : clusters.get(0).dimensions()];
    for (int k = 0; k < permission.length; k++) {
      double min = Double.POSITIVE_INFINITY;
      double max = Double.NEGATIVE_INFINITY;
      for (Cluster<?> cluster : clusters) {
        if (!Double.isNaN(cluster.low(k))) {
          min = Math.min(min, cluster.low(k));
          max = Math.max(max, cluster.high(k));
        }
      }
      permission[k] = readings > 1 && max > min ? (max - min) / (double) (readings - 1) : 0;
    }
    return permission;
  }

  /** Merges clusters of one dimension and one member each, with a PR of at least {@code floor}. */
  public static <M> List<Cluster<M>> mergeWithFloor(List<Cluster<M>> clusters, double floor) {
    return clusters.isEmpty()
        ? List.of()
        : merge(clusters, Math.max(floor, permissionRange(clusters, clusters.size())[0]));
  }

  /**
   * Merges until nothing more merges. Ranges only grow, so the result does not depend on the order
   * or on where along a tree the merging is done.
   */
  public static <M> List<Cluster<M>> merge(List<Cluster<M>> clusters, double... permission) {
    List<Cluster<M>> merged = clusters;
    int before;
    do {
      before = merged.size();
      merged = sweep(merged, permission);
    } while (merged.size() < before && permission.length > 1);
    return merged;
  }

  private static <M> List<Cluster<M>> sweep(List<Cluster<M>> clusters, double[] permission) {
    List<Cluster<M>> sorted = new ArrayList<>(clusters);
    sorted.sort((a, b) -> Double.compare(a.low(0), b.low(0)));
    ArrayList<Cluster<M>> merged = new ArrayList<>();
    int firstInReach = 0;
    for (Cluster<M> next : sorted) {
      while (firstInReach < merged.size()
          && next.low(0) - merged.get(firstInReach).high(0) > permission[0]) {
        firstInReach++;
      }
      int host = firstInReach;
      while (host < merged.size() && !merged.get(host).overlaps(next, permission)) {
        host++;
      }
      if (host < merged.size()) {
        merged.get(host).absorb(next);
      } else {
        merged.add(next.copy());
      }
    }
    return merged;
  }
}
