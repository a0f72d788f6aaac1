package org.motewatch.agent.core.cluster;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.agent.core.regress.Line;
import org.motewatch.agent.core.regress.Reading;
import org.motewatch.agent.core.screen.Screen;

/** A channel's latest sound readings on its present level, and what they lead one to expect. */
final class RecentReadings {
  private static final int KEPT = 16;
  private static final int MEMORY = 64;
  private static final double MARGIN_IN_SCATTERS = 2.2;
  private static final double MARGIN_WHEN_BROKEN = 3;

  /** A wider margin would be trimmed on one side, which moves the middle that is judged. */
  private static final double WIDEST_MARGIN_IN_NOTABLES = 2;

  /** Trends flatten more often than they steepen. */
  private static final double TREND_KEPT = 0.6;

  private static final double LEAP_IN_NOTABLES = 3;

  private final Screen screen;
  private final ArrayList<Reading> readings = new ArrayList<>();
  private double scatter;
  private long scatterSamples;
  private double lowest;
  private double highest;

  RecentReadings(Screen screen) {
    this.screen = screen;
  }

  /** Scatter is a reading's distance from the mean of its neighbours, which no trend inflates. */
  void add(Reading reading, boolean broken) {
    int n = readings.size();
    if (n >= 2) {
      double between = (readings.get(n - 2).value() + reading.value()) / 2;
      double distance = Math.abs(readings.get(n - 1).value() - between);
      scatterSamples = Math.min(scatterSamples + 1, broken ? MEMORY / 8 : MEMORY);
      scatter += (distance - scatter) / (double) scatterSamples;
    }
    double oldest = n == KEPT ? readings.remove(0).value() : Double.NaN;
    readings.add(reading);
    // This runs for every reading, so all are looked at only when an extreme has dropped out.
    boolean anew = n == 0 || oldest == lowest || oldest == highest;
    if (anew) {
      lowest = reading.value();
      highest = lowest;
    }
    for (int i = anew ? 0 : readings.size() - 1; i < readings.size(); i++) {
      double value = readings.get(i).value();
      lowest = value < lowest ? value : lowest;
      highest = value > highest ? value : highest;
    }
  }

  /** There must be at least one reading. */
  Bounds bounds() {
    return Bounds.around(lowest, highest, screen);
  }

  /** The scatter stays. */
  void clear() {
    readings.clear();
  }

  void forgetScatter() {
    scatterSamples = 0;
    scatter = 0;
  }

  /** Oldest first. */
  List<Reading> all() {
    return readings;
  }

  Reading latest() {
    return readings.get(readings.size() - 1);
  }

  /** How far from their line the next readings may be expected to lie. */
  double margin(boolean broken) {
    return screen.tolerance() + MARGIN_IN_SCATTERS * scatter * (broken ? MARGIN_WHEN_BROKEN : 1);
  }

  /** The half-width of a new standing range. */
  double halfWidth(boolean broken) {
    return broken || !screen.profile().smooth()
        ? margin(broken)
        : Math.min(margin(false), WIDEST_MARGIN_IN_NOTABLES * screen.notable());
  }

  /** The last few, whose mean is the present level; fewer where they scatter little. */
  List<Reading> present() {
    int count = Math.min(readings.size(), 1 + (int) Math.min(7, 6 * scatter / screen.tolerance()));
    return readings.subList(readings.size() - count, readings.size());
  }

  /** Whether the channel moves by a notable change in an hour, or faster. */
  boolean isMoving() {
    return Math.abs(Line.through(readings).slope()) * (double) HOUR >= screen.notable();
  }

  /** The slope that may be expected to go on, as far as it is significant. */
  double trend() {
    Line line = Line.through(readings);
    double signal = line.slope() * line.slope();
    double doubt = 4 * line.slopeError() * line.slopeError();
    return signal > 0 ? TREND_KEPT * line.slope() * signal / (signal + doubt) : 0;
  }

  /** Whether the channel leapt the way of this slope and then stayed, which is no trend. */
  boolean restsAfterLeap(double slope, long period) {
    boolean leapt = false;
    double change = 0;
    for (int i = 1; i < readings.size(); i++) {
      change = readings.get(i).value() - readings.get(i - 1).value();
      boolean inTurn = readings.get(i).tick() - readings.get(i - 1).tick() < 2 * period;
      leapt |= inTurn && change * Math.signum(slope) > LEAP_IN_NOTABLES * screen.notable();
    }
    return leapt && Math.abs(change) < screen.tolerance();
  }
}
