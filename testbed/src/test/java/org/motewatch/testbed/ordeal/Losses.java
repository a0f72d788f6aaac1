package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Report;

/** Which readings of one boot no record at the gateway accounts for, from the records alone. */
final class Losses {
  /** For each channel, stretches of ticks from the key until before the value. */
  private final List<NavigableMap<Long, Long>> stretches;

  /** For each channel, since when it has waited for a new range; NEVER if it does not. */
  private final long[] rangeLost;

  private long settled;

  /** From here on the boot's readings went down with it, or with its last records. */
  private final long tail;

  Losses(Life life, int channels, Custody custody) {
    this.stretches =
        Stream.<NavigableMap<Long, Long>>generate(TreeMap::new).limit(channels).toList();
    this.rangeLost = new long[channels];
    Arrays.fill(rangeLost, NEVER);
    Set<Life.Made> givenUp = givenUp(life, custody);
    for (Life.Made made : life.made) {
      if (givenUp.contains(made)) {
        Arrays.setAll(rangeLost, channel -> Math.min(rangeLost[channel], settled));
      } else if (made.record() instanceof Gap gap) {
        for (int channel = 0; channel < channels; channel++) {
          lose(channel, Math.min(rangeLost[channel], gap.from()), gap.tick());
        }
        settled = gap.tick();
      } else if (made.record() instanceof Report report) {
        report.items().stream()
            .filter(Item.Range.class::isInstance)
            .forEach(range -> lose(range.channel(), rangeLost[range.channel()], range.tick()));
        settled = Math.max(settled, report.settled());
      }
    }
    IntStream.range(0, channels).forEach(channel -> lose(channel, rangeLost[channel], NEVER));
    this.tail =
        life.finished && !givenUp.contains(life.made.get(life.made.size() - 1)) ? NEVER : settled;
  }

  boolean isLost(int channel, long tick) {
    return isInTail(tick)
        || stretches.get(channel).headMap(tick, true).values().stream()
            .anyMatch(until -> tick < until);
  }

  boolean isInTail(long tick) {
    return tick >= tail;
  }

  private void lose(int channel, long from, long until) {
    stretches.get(channel).merge(from, until, Math::max);
    rangeLost[channel] = NEVER;
  }

  /** Those that never came, or came so long after a later one that they were not waited for. */
  private static Set<Life.Made> givenUp(Life life, Custody custody) {
    Set<Life.Made> givenUp = new HashSet<>();
    long overtaken = NEVER;
    for (int i = life.made.size() - 1; i >= 0; i--) {
      long arrival = custody.arrivalOf(life.made.get(i));
      if (arrival == NEVER || arrival - overtaken > Timeline.HORIZON) {
        givenUp.add(life.made.get(i));
      }
      overtaken = Math.min(overtaken, arrival);
    }
    return givenUp;
  }
}
