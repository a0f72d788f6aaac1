package org.motewatch.agent.core.cluster;

import java.util.List;
import org.motewatch.agent.core.regress.Reading;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Item;

/**
 * What some readings bear out, in counts: a little more than their span, and nothing that the
 * sensor cannot give, unless it did give it.
 *
 * @param least the lower end of the sensor's scale; infinite if a reading was below it
 * @param most the upper end, likewise
 */
record Bounds(double low, double high, double least, double most) {
  static final Bounds NONE = new Bounds(0, 0, 0, 0);

  /** Beyond the readings lie one notable change and their own span again, but no more than this. */
  private static final double FURTHEST_IN_NOTABLES = 3;

  static Bounds around(List<Reading> readings, Screen screen) {
    double lowest = Double.POSITIVE_INFINITY;
    double highest = Double.NEGATIVE_INFINITY;
    for (Reading reading : readings) {
      lowest = Math.min(lowest, reading.value());
      highest = Math.max(highest, reading.value());
    }
    return around(lowest, highest, screen);
  }

  static Bounds around(double lowest, double highest, Screen screen) {
    double beyond =
        Math.min(FURTHEST_IN_NOTABLES * screen.notable(), screen.notable() + highest - lowest);
    double min = screen.profile().min();
    double max = screen.profile().max();
    double scale = screen.countsPerUnit();
    double least = lowest < min ? Double.NEGATIVE_INFINITY : Math.floor(min * scale);
    double most = highest > max ? Double.POSITIVE_INFINITY : Math.ceil(max * scale);
    return new Bounds(
        Math.max(least, Math.ceil((lowest - beyond) * scale)),
        Math.min(most, Math.floor((highest + beyond) * scale)),
        least,
        most);
  }

  /** Whether the range lies within them at this tick. */
  boolean allow(Item.Range range, long tick, long period) {
    double bottom = (double) range.low() + range.shift(tick, period);
    return bottom >= low && bottom + (double) range.width() <= high;
  }

  /** The part of a range with no slope that lies within them. */
  Item.Range trim(Item.Range level) {
    long bottom = Math.max(level.low(), (long) low);
    long top = Math.min(level.low() + level.width(), (long) high);
    return new Item.Range(level.channel(), level.tick(), bottom, top - bottom, 0);
  }
}
