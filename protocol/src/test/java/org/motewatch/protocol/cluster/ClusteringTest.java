package org.motewatch.protocol.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ClusteringTest {
  /** The paper's figure is not in its text. These eleven readings meet all that the text says. */
  private static final double[] PAPER_READINGS = {2, 3, 4, 8, 11, 12, 15, 16, 17, 18, 19};

  @Test
  void thePapersPermissionRangeIsOnePointSeven() {
    assertThat(Clustering.permissionRange(paperReadings(), 11)).containsExactly(1.7);
  }

  @Test
  void thePapersReadingsFormFourClustersAndOnlyTheFourthReadingIsAnOutlier() {
    List<Cluster<Integer>> clusters = Clustering.merge(paperReadings(), 1.7);

    assertThat(clusters)
        .extracting(Cluster::members)
        .containsExactly(List.of(1, 2, 3), List.of(4), List.of(5, 6), List.of(7, 8, 9, 10, 11));
    assertThat(clusters)
        .filteredOn(cluster -> cluster.isOutlierCandidate(1))
        .extracting(Cluster::members)
        .containsExactly(List.of(4));
  }

  @Test
  void tableOneMergesItsFirstTwoRangesAndLeavesTheThird() {
    List<Cluster<Integer>> table =
        List.of(box(1, 3, 4, 12, 13), box(2, 5, 6, 10, 11), box(3, 7, 9, 18, 19));

    assertThat(describe(Clustering.merge(table, 1, 1.5)))
        .containsExactlyInAnyOrder("[1, 2] 3.0..6.0 10.0..13.0", "[3] 7.0..9.0 18.0..19.0");
  }

  @Test
  void aMergedRangeMayReachOneThatNeitherPartDid() {
    List<Cluster<Integer>> boxes =
        List.of(box(1, 0, 1, 8, 9), box(2, 0, 10, 0, 1), box(3, 9, 10, 2, 10));

    assertThat(Clustering.merge(boxes, 1, 1))
        .singleElement()
        .extracting(Cluster::size)
        .isEqualTo(3);
  }

  @Test
  void readingsThatLackDifferentChannelsStayApart() {
    List<Cluster<Integer>> readings =
        List.of(
            Cluster.point(1, 5, Double.NaN),
            Cluster.point(2, 5, 5),
            Cluster.point(3, 5, Double.NaN));

    assertThat(Clustering.merge(readings, 1, 1))
        .extracting(Cluster::members)
        .containsExactlyInAnyOrder(List.of(1, 3), List.of(2));
  }

  @Property(tries = 300, seed = "11")
  void mergingAlongAnyTreeGivesTheSameClustersAsMergingInOnePlace(@ForAll long seed) {
    Random random = new Random(seed);
    int dimensions = 1 + random.nextInt(4);
    double[] permission = random.ints(dimensions, 0, 8).asDoubleStream().toArray();
    List<Cluster<Integer>> all = new ArrayList<>();
    List<List<Cluster<Integer>>> nodes =
        Stream.<List<Cluster<Integer>>>generate(ArrayList::new)
            .limit(1 + random.nextInt(12))
            .toList();
    for (int reading = random.nextInt(80); reading > 0; reading--) {
      double[] values =
          random
              .ints(dimensions, -1, 40)
              .mapToDouble(value -> value < 0 ? Double.NaN : value)
              .toArray();
      all.add(Cluster.point(reading, values));
      nodes.get(random.nextInt(nodes.size())).add(Cluster.point(reading, values));
    }

    for (int node = nodes.size() - 1; node > 0; node--) {
      nodes.get(random.nextInt(node)).addAll(Clustering.merge(nodes.get(node), permission));
    }

    assertThat(describe(Clustering.merge(nodes.get(0), permission)))
        .containsExactlyInAnyOrderElementsOf(describe(Clustering.merge(all, permission)));
  }

  private static List<Cluster<Integer>> paperReadings() {
    return IntStream.range(0, PAPER_READINGS.length)
        .mapToObj(i -> Cluster.point(i + 1, PAPER_READINGS[i]))
        .toList();
  }

  private static Cluster<Integer> box(
      int name, double low1, double high1, double low2, double high2) {
    return Cluster.range(new double[] {low1, low2}, new double[] {high1, high2}, 1, List.of(name));
  }

  private static List<String> describe(List<Cluster<Integer>> clusters) {
    return clusters.stream()
        .map(
            cluster ->
                new TreeSet<>(cluster.members())
                    + IntStream.range(0, cluster.dimensions())
                        .mapToObj(k -> " " + cluster.low(k) + ".." + cluster.high(k))
                        .collect(Collectors.joining()))
        .toList();
  }
}
