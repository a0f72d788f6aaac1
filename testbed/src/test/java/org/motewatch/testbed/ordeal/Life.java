package org.motewatch.testbed.ordeal;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.NodeRecord;

/** All that truly happened in one boot of one node. */
final class Life {
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Sample(long tick, long time, double[] values) {}

  /** A record, and the true time at which it reached the node's disk. */
  record Made(NodeRecord record, long time) {}

  final int node;
  final int boot;
  final Settings settings;
  final long start;
  final List<Sample> samples = new ArrayList<>();
  final List<Made> made = new ArrayList<>();

  /** By the tick of each clock mark. */
  final NavigableMap<Long, Shell.Told> told = new TreeMap<>();

  /** Whether it ended with a last report, and not with a loss of power. */
  boolean finished;

  Life(int node, int boot, Settings settings, long start) {
    this.boot = boot;
    this.settings = settings;
    this.node = node;
    this.start = start;
  }

  /** The true time of the last sample up to this tick. */
  long timeOfSample(long tick) {
    return samples.stream()
        .filter(one -> one.tick() <= tick)
        .mapToLong(Sample::time)
        .max()
        .orElse(start);
  }

  /** Whether its description and a clock mark have arrived. */
  boolean isReadable(Ordeal ordeal) {
    int described = 1 + ordeal.site.channels().size();
    return made.stream().limit(described).filter(ordeal.custody::isStored).count() == described
        && made.stream()
            .anyMatch(one -> one.record() instanceof ClockMark && ordeal.custody.isStored(one));
  }
}
