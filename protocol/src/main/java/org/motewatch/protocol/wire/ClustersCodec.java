package org.motewatch.protocol.wire;

import static org.motewatch.protocol.wire.RecordCodec.MAX_COUNT;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.record.WindowClusters.Box;
import org.motewatch.protocol.record.WindowClusters.Candidate;

/** The body of a {@link WindowClusters}. */
final class ClustersCodec {
  private static final long ALL_CHANNELS = (1L << NodeRecord.MAX_CHANNELS) - 1;

  private ClustersCodec() {}

  static WireWriter write(WireWriter out, WindowClusters clusters) {
    out.sint(clusters.window()).uint(clusters.readings()).uint(clusters.ranges().size());
    for (Box box : clusters.ranges()) {
      out.uint(box.channels());
      for (int k = 0; k < box.low().size(); k++) {
        out.sint(box.low().get(k)).uint(box.high().get(k) - box.low().get(k));
      }
    }
    if (!clusters.candidates().isEmpty()) {
      Grain grain =
          Grain.dividing(
              clusters.candidates().stream().mapToLong(Candidate::offset).reduce(0, Grain::common));
      grain.write(out);
      for (Candidate candidate : clusters.candidates()) {
        grain.writeTime(out.uint(candidate.node()), candidate.offset());
        out.uint(candidate.channels());
        candidate.values().forEach(out::sint);
      }
    }
    return out;
  }

  static WindowClusters read(WireReader in, Origin origin) throws WireFormatException {
    long window = in.sint("window", Grain.MAX_TICK);
    long readings = in.uint("readings", 0, Integer.MAX_VALUE);
    List<Box> ranges = new ArrayList<>();
    for (long left = in.uint("ranges", 0, NodeRecord.MAX_BYTES); left > 0; left--) {
      long channels = in.uint("channels", 1, ALL_CHANNELS);
      List<Long> low = new ArrayList<>();
      List<Long> high = new ArrayList<>();
      for (int k = 0; k < Long.bitCount(channels); k++) {
        low.add(in.sint("low", MAX_COUNT));
        high.add(low.get(k) + in.uint("width", 0, 2 * MAX_COUNT));
      }
      ranges.add(new Box(channels, low, high));
    }
    List<Candidate> candidates = new ArrayList<>();
    if (in.hasMore()) {
      Grain grain = Grain.read(in);
      do {
        candidates.add(readCandidate(in, grain));
      } while (in.hasMore());
    }
    return new WindowClusters(origin, window, readings, ranges, candidates);
  }

  private static Candidate readCandidate(WireReader in, Grain grain) throws WireFormatException {
    int node = (int) in.uint("node", 1, RecordCodec.MAX_NODE);
    long offset = grain.readTime(in, "offset", Grain.MAX_TICK);
    long channels = in.uint("channels", 1, ALL_CHANNELS);
    List<Long> values = new ArrayList<>();
    for (int k = 0; k < Long.bitCount(channels); k++) {
      values.add(in.sint("value", MAX_COUNT));
    }
    return new Candidate(node, offset, channels, values);
  }
}
