package org.motewatch.gateway.core.group;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.motewatch.gateway.core.state.Medians;

/**
 * Fuzzy c-means with fuzzifier 2 and a Mahalanobis distance for each cluster. A point weighs in by
 * its squared membership, its typicality and its density, so strays move neither a centre nor a
 * shape.
 */
final class RobustFuzzyCMeans {
  private static final int ITERATIONS = 10;

  /** Density is measured against this many points, which keeps the cost linear. */
  private static final int DENSITY_SAMPLE = 64;

  /** Pulls each covariance towards a sphere, since a few dozen points cannot fix its shape. */
  private static final double SHRINKAGE = 0.5;

  private static final double TINY = 1e-9;

  private final double[][] points;
  private final int dimensions;
  private final boolean robust;
  private final double[] density;

  /** These three are indexed by cluster, then by point. */
  private final double[][] distance;

  private final double[][] membership;
  private final double[][] typicality;

  private RobustFuzzyCMeans(double[][] points, int clusters, boolean robust) {
    this.robust = robust;
    this.points = points;
    this.dimensions = points[0].length;
    this.density =
        robust ? densities(points) : DoubleStream.generate(() -> 1).limit(points.length).toArray();
    this.distance = new double[clusters][points.length];
    this.membership = new double[clusters][points.length];
    this.typicality = new double[clusters][points.length];
  }

  /**
   * Each point's share in each cluster, indexed by cluster and then by point.
   *
   * @param robust false for plain fuzzy c-means: Euclidean, and with every point as typical as any
   */
  static double[][] memberships(double[][] points, int clusters, boolean robust) {
    RobustFuzzyCMeans fit = new RobustFuzzyCMeans(points, clusters, robust);
    fit.seed();
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
      fit.assign();
      for (int k = 0; k < clusters; k++) {
        fit.refit(k);
      }
    }
    fit.assign();
    return fit.membership;
  }

  static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int d = 0; d < a.length; d++) {
      sum += (a[d] - b[d]) * (a[d] - b[d]);
    }
    return sum;
  }

  /** The densest point, and then each time the one that is both dense and far from the seeds. */
  private void seed() {
    double[] nearestSeed = new double[points.length];
    Arrays.fill(nearestSeed, 1);
    for (int k = 0; k < distance.length; k++) {
      int best = 0;
      for (int i = 1; i < points.length; i++) {
        if (density[i] * Math.sqrt(nearestSeed[i]) > density[best] * Math.sqrt(nearestSeed[best])) {
          best = i;
        }
      }
      for (int i = 0; i < points.length; i++) {
        distance[k][i] = TINY + squaredDistance(points[i], points[best]);
        nearestSeed[i] = k == 0 ? distance[k][i] : Math.min(nearestSeed[i], distance[k][i]);
      }
    }
  }

  private void assign() {
    for (int i = 0; i < points.length; i++) {
      double closeness = 0;
      for (double[] toCluster : distance) {
        closeness += 1 / toCluster[i];
      }
      for (int k = 0; k < distance.length; k++) {
        membership[k][i] = 1 / distance[k][i] / closeness;
      }
    }
    for (int k = 0; k < distance.length; k++) {
      double weights = TINY;
      double reach = TINY;
      for (int i = 0; i < points.length; i++) {
        double weight = membership[k][i] * membership[k][i] * density[i];
        weights += weight;
        reach += weight * distance[k][i];
      }
      for (int i = 0; i < points.length; i++) {
        typicality[k][i] = robust ? 1 / (1 + distance[k][i] * weights / reach) : 1;
      }
    }
  }

  private void refit(int k) {
    double[] weights = new double[points.length];
    Arrays.setAll(
        weights, i -> membership[k][i] * membership[k][i] * typicality[k][i] * density[i]);
    double total = Double.MIN_NORMAL + Arrays.stream(weights).sum();
    double[] centre = new double[dimensions];
    for (int i = 0; i < points.length; i++) {
      for (int d = 0; d < dimensions; d++) {
        centre[d] += weights[i] / total * points[i][d];
      }
    }
    if (!robust) {
      Arrays.setAll(distance[k], i -> TINY + squaredDistance(points[i], centre));
      return;
    }
    double[][] offsets = new double[points.length][dimensions];
    double[][] covariance = new double[dimensions][dimensions];
    double variance = TINY;
    for (int i = 0; i < points.length; i++) {
      double share = weights[i] / total;
      double[] offset = offsets[i];
      for (int a = 0; a < dimensions; a++) {
        offset[a] = points[i][a] - centre[a];
        double[] row = covariance[a];
        double pull = share * offset[a];
        for (int b = 0; b <= a; b++) {
          row[b] += pull * offset[b];
        }
        variance += pull * offset[a] / dimensions;
      }
    }
    measure(k, offsets, covariance, variance);
  }

  /** Every cluster's shape is scaled to the same volume, so that a wide one cannot take all. */
  private void measure(int k, double[][] offsets, double[][] covariance, double variance) {
    for (int a = 0; a < dimensions; a++) {
      for (int b = 0; b <= a; b++) {
        covariance[a][b] = covariance[a][b] * (1 - SHRINKAGE) / variance + (a == b ? SHRINKAGE : 0);
        covariance[b][a] = covariance[a][b];
      }
    }
    CholeskyDecomposition shape =
        new CholeskyDecomposition(new Array2DRowRealMatrix(covariance, false));
    double[][] lower = shape.getL().getData();
    double volume = StrictMath.pow(shape.getDeterminant(), 1.0 / dimensions);
    for (int i = 0; i < points.length; i++) {
      distance[k][i] = TINY + volume * squaredMahalanobis(lower, offsets[i]);
    }
  }

  /** By forward substitution, which overwrites the offset and needs no inverse. */
  private static double squaredMahalanobis(double[][] lower, double[] offset) {
    double sum = 0;
    for (int a = 0; a < offset.length; a++) {
      double[] row = lower[a];
      double rest = offset[a];
      for (int b = 0; b < a; b++) {
        rest -= row[b] * offset[b];
      }
      offset[a] = rest / row[a];
      sum += offset[a] * offset[a];
    }
    return sum;
  }

  private static double[] densities(double[][] points) {
    int stride = (points.length + DENSITY_SAMPLE - 1) / DENSITY_SAMPLE;
    double[][] distances = new double[points.length][(points.length + stride - 1) / stride];
    double[] medians = new double[points.length];
    for (int i = 0; i < points.length; i++) {
      for (int j = 0; j < distances[i].length; j++) {
        distances[i][j] = squaredDistance(points[i], points[j * stride]);
      }
      medians[i] = Medians.of(distances[i], distances[i].length);
    }
    double radius = TINY + Medians.of(medians, medians.length) / 4;
    double[] density = new double[points.length];
    for (int i = 0; i < points.length; i++) {
      for (double squared : distances[i]) {
        // A point does not make its own surroundings dense.
        density[i] += squared == 0 ? TINY : 1 / (1 + squared / radius);
      }
    }
    return density;
  }
}
