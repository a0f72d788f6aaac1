package org.motewatch.protocol.record;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pigeonhole scheme's clusters for one window, of a node and of all that it merged.
 *
 * @param window the site's window, as counted by {@link org.motewatch.protocol.time.Windows}
 * @param readings how many the clusters hold, which the next permission range needs
 * @param ranges the NOCs
 * @param candidates every reading of the OCCs
 */
public record WindowClusters(
    Origin origin, long window, long readings, List<Box> ranges, List<Candidate> candidates)
    implements NodeRecord {
  public WindowClusters {
    ranges = List.copyOf(ranges);
    candidates = List.copyOf(candidates);
  }

  /** The channels whose bits are set in a mask, lowest first. */
  public static IntStream channelsIn(long mask) {
    return BitSet.valueOf(new long[] {mask}).stream();
  }

  /** A NOC's range on each channel whose bit is set in {@code channels}, lowest bit first. */
  public record Box(long channels, List<Long> low, List<Long> high) {}

  /** A reading, taken {@code offset} after the start of the window. */
  public record Candidate(int node, long offset, long channels, List<Long> values) {}
}
