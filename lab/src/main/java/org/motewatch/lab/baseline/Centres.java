package org.motewatch.lab.baseline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.protocol.record.SchemeRecord;

/** DC's clusters of a fixed width: each is a centre, in the channels' own units, and a count. */
final class Centres {
  private static final double EPSILON = 0.26;
  private static final int NEAREST = 4;

  private static final class Centre {
    final double[] at;
    long readings;

    Centre(double[] at, long readings) {
      this.at = at.clone();
      this.readings = readings;
    }

    /** Over the channels that both have. */
    double distanceTo(Centre other) {
      double squares = 0;
      for (int c = 0; c < at.length; c++) {
        double gap = at[c] - other.at[c];
        squares += Double.isNaN(gap) ? 0 : gap * gap;
      }
      return Math.sqrt(squares);
    }

    void absorb(Centre other) {
      readings += other.readings;
      double share = (double) other.readings / (double) readings;
      Arrays.setAll(
          at,
          c ->
              Double.isNaN(at[c])
                  ? other.at[c]
                  : Double.isNaN(other.at[c]) ? at[c] : at[c] + share * (other.at[c] - at[c]));
    }
  }

  private final double[] countsPerUnit;
  private final List<Centre> centres = new ArrayList<>();

  Centres(NodeConfig node) {
    this.countsPerUnit =
        node.channels().stream()
            .mapToDouble(channel -> channel.profile().countsPerUnit())
            .toArray();
  }

  boolean isEmpty() {
    return centres.isEmpty();
  }

  void clear() {
    centres.clear();
  }

  /** Joins the nearest centre within epsilon, or else starts a cluster. NaN is a missing value. */
  void add(double[] values, long readings) {
    Centre added = new Centre(values, readings);
    centres.stream()
        .min(Comparator.comparingDouble(added::distanceTo))
        .filter(nearest -> nearest.distanceTo(added) < EPSILON)
        .ifPresentOrElse(nearest -> nearest.absorb(added), () -> centres.add(added));
  }

  void addAll(Centres other) {
    other.centres.forEach(centre -> add(centre.at, centre.readings));
  }

  void addAll(SchemeRecord record) {
    List<DeltaCode> codes = newCodes();
    for (Bits in = new Bits(record.bytes()); in.hasMore(); ) {
      long readings = in.read(2) + 1;
      double[] at = new double[countsPerUnit.length];
      Arrays.setAll(
          at, c -> in.readFlag() ? (double) codes.get(c).read(in) / countsPerUnit[c] : Double.NaN);
      add(at, readings);
    }
  }

  /**
   * In pieces of at most so many bytes that each stand alone. One that can never fit is left out.
   */
  List<byte[]> encode(int mostBytes) {
    // In order, the centres' differences are small.
    centres.sort(Comparator.comparingDouble(centre -> centre.at[0]));
    List<byte[]> pieces = new ArrayList<>();
    for (int next = 0; next < centres.size(); ) {
      Bits out = new Bits();
      List<DeltaCode> codes = newCodes();
      byte[] fitting = {};
      int first = next;
      while (next < centres.size() && write(centres.get(next), codes, out) <= mostBytes) {
        fitting = out.toBytes();
        next++;
      }
      if (next == first) {
        next++;
      } else {
        pieces.add(fitting);
      }
    }
    return pieces;
  }

  private int write(Centre centre, List<DeltaCode> codes, Bits out) {
    out.write(centre.readings - 1, 2);
    for (int c = 0; c < countsPerUnit.length; c++) {
      out.writeFlag(!Double.isNaN(centre.at[c]));
      if (!Double.isNaN(centre.at[c])) {
        codes.get(c).write(out, Math.round(centre.at[c] * countsPerUnit[c]));
      }
    }
    return out.bytesWritten();
  }

  /**
   * The clusters whose mean distance to their k nearest, the ICD, is more than one standard
   * deviation above the mean of all ICDs.
   */
  Centres outliers(NodeConfig node) {
    double[] distances =
        centres.stream()
            .mapToDouble(
                centre ->
                    centres.stream()
                        .mapToDouble(centre::distanceTo)
                        .sorted()
                        .skip(1)
                        .limit(NEAREST)
                        .average()
                        .orElse(0))
            .toArray();
    double bound = StatUtils.mean(distances) + Math.sqrt(StatUtils.populationVariance(distances));
    Centres outliers = new Centres(node);
    IntStream.range(0, distances.length)
        .filter(i -> distances[i] > bound)
        .mapToObj(centres::get)
        .forEach(outliers.centres::add);
    return outliers;
  }

  private List<DeltaCode> newCodes() {
    return Stream.generate(DeltaCode::new).limit(countsPerUnit.length).toList();
  }
}
