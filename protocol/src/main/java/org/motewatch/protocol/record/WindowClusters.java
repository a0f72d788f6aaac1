package org.motewatch.protocol.record;

import java.util.List;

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

  /** A NOC's range on each channel whose bit is set in {@code channels}, lowest bit first. */
  public record Box(long channels, List<Long> low, List<Long> high) {}

  /** A reading, taken {@code offset} after the start of the window. */
  public record Candidate(int node, long offset, long channels, List<Long> values) {}
}
