package org.motewatch.protocol.wire;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.NodeRecord;

/**
 * A report's last readings, in groups of one age. Most reports have one group, whose head fits a
 * byte.
 */
final class ReadingsCodec {
  /** In place of an age: a number with the age follows. */
  private static final int LONG_AGE = 3;

  private static final int MORE_GROUPS = 4;
  private static final int MASK_SHIFT = 3;

  private ReadingsCodec() {}

  static void write(WireWriter out, List<LastReading> latest, Grain grain, long tick) {
    for (int from = 0, until = 0; from < latest.size(); from = until) {
      long read = latest.get(from).tick();
      long mask = 0;
      for (; until < latest.size() && latest.get(until).tick() == read; until++) {
        mask |= 1L << latest.get(until).channel();
      }
      long age = grain.count(tick - read);
      out.uint(
          mask << MASK_SHIFT | (until < latest.size() ? MORE_GROUPS : 0) | Math.min(age, LONG_AGE));
      if (age >= LONG_AGE) {
        out.uint(age);
      }
      for (int i = from; i < until; i++) {
        out.sint(latest.get(i).value());
      }
    }
  }

  static List<LastReading> read(WireReader in, Grain grain, long tick) throws WireFormatException {
    List<LastReading> latest = new ArrayList<>();
    int previous = -1;
    long head;
    do {
      head =
          in.uint("readings", 1 << MASK_SHIFT, (1L << (NodeRecord.MAX_CHANNELS + MASK_SHIFT)) - 1);
      long age = (head & LONG_AGE) == LONG_AGE ? in.uint() : head & LONG_AGE;
      long read = tick - grain.time("age", age, tick);
      for (long mask = head >> MASK_SHIFT; mask != 0; mask &= mask - 1) {
        previous =
            (int)
                WireReader.within(
                    "channel",
                    Long.numberOfTrailingZeros(mask),
                    previous + 1L,
                    NodeRecord.MAX_CHANNELS);
        latest.add(new LastReading(previous, read, in.sint("value", RecordCodec.MAX_COUNT)));
      }
    } while ((head & MORE_GROUPS) != 0);
    return latest;
  }
}
