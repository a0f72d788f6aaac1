package org.motewatch.agent.core.cluster;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.regress.Line;
import org.motewatch.agent.core.regress.Reading;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.cluster.Cluster;
import org.motewatch.protocol.cluster.Clustering;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Mark;
import org.motewatch.protocol.wire.RecordCodec;

/**
 * One channel's standing range, and its replacement when a reading leaves it. Readings that are
 * only just outside wait for the node's next report, which then encloses them with hindsight.
 */
public final class StandingRange {
  private static final int HISTORY = 16;
  private static final int MEMORY = 64;
  private static final double MARGIN_IN_SCATTERS = 2.2;
  private static final double MARGIN_WHEN_BROKEN = 3;

  /** A stretch is cut in two when one range around it would be this many margins wide. */
  private static final double BEND_IN_MARGINS = 2;

  private static final double WIDEST_IN_MARGINS = 3;

  /** Trends flatten more often than they steepen. */
  private static final double TREND_KEPT = 0.6;

  private static final double COMFORTABLE_SHARE = 0.55;

  /** A reading may wait while the middle of the range misleads the gateway by less than this. */
  private static final double MISLEADING_IN_NOTABLES = 0.7;

  private static final int MOST_WAITING = 256;

  /** A channel is still while it moves by less than a notable change in an hour. */
  private static final long LONG_STILL = 3 * HOUR;

  /** In counts. Keeps a reading inside its range after the gateway's own rounding. */
  private static final double GUARD = 1e-3;

  private final int channel;
  private final Screen screen;
  private final long period;
  private final int theta;

  /** The latest sound readings on the present level. */
  private final ArrayList<Reading> history = new ArrayList<>();

  /** The readings since the first that left the standing range, until a report takes them. */
  private final ArrayList<Reading> waiting = new ArrayList<>();

  private boolean pressing;
  private long lastMoving;
  private Item.@Nullable Range standing;
  private long lastEnclosed;
  private double scatter;
  private long scatterSamples;
  private boolean broken;

  public StandingRange(int channel, Screen screen, long period, int theta) {
    this.channel = channel;
    this.screen = screen;
    this.period = period;
    this.theta = theta;
  }

  /**
   * Adds the marked readings to {@code items}, and keeps those that leave the range for a report.
   */
  public void enclose(List<Reading> readings, boolean nowBroken, List<Item> items) {
    if (broken && !nowBroken) {
      replace(items);
      scatterSamples = 0;
      scatter = 0;
      forget();
    }
    broken = nowBroken;
    for (Reading reading : readings) {
      if (reading.mark() != Mark.NONE) {
        items.add(exact(reading));
        continue;
      }
      if (reading.startsLevel()) {
        replace(items);
        history.clear();
      }
      remember(reading);
      if (isLeft() || !holds(reading, 1) || isTooWide()) {
        waiting.add(reading);
        pressing |=
            reading.startsLevel()
                || setsOff(reading)
                || misleads(reading)
                || waiting.size() >= MOST_WAITING;
      }
      lastEnclosed = reading.tick();
    }
  }

  /** Whether readings wait for a range that encloses them. */
  public boolean isLeft() {
    return !waiting.isEmpty();
  }

  public boolean cannotWait() {
    return pressing;
  }

  /**
   * A report goes out: encloses the waiting readings. It also renews a range that is old or that
   * the readings are about to leave, which is far cheaper than a report of its own.
   */
  public void renew(long notBefore, List<Item> items) {
    if (!isLeft() && standing != null && !history.isEmpty()) {
      Reading latest = history.get(history.size() - 1);
      boolean worn = latest.tick() - standing.tick() > DAY || !holds(latest, COMFORTABLE_SHARE);
      if (worn && latest.tick() > standing.tick() && latest.tick() >= notBefore) {
        waiting.add(latest);
      }
    }
    replace(items);
  }

  /** Says that no reading has followed the last one. */
  public void end(List<Item> items) {
    replace(items);
    if (standing != null) {
      items.add(new Item.End(channel, lastEnclosed));
    }
    forget();
  }

  /** The gateway no longer holds the standing range. */
  public void forget() {
    standing = null;
    history.clear();
    waiting.clear();
    pressing = false;
  }

  /** Whether the reading lies in the middle {@code share} of the standing range. */
  private boolean holds(Reading reading, double share) {
    return standing != null
        && offMiddle(reading, standing) <= share * (double) standing.width() / 2 - GUARD;
  }

  /** Where readings scatter, the range itself is wider than that, and one tolerance is allowed. */
  private boolean misleads(Reading reading) {
    if (standing == null) {
      return true;
    }
    double half = (double) standing.width() / 2 / screen.countsPerUnit();
    return offMiddle(reading, standing) / screen.countsPerUnit()
        > Math.max(MISLEADING_IN_NOTABLES * screen.notable(), half + screen.tolerance());
  }

  /**
   * A channel that has long been still and starts to move, as when a heater fails, is news at once.
   */
  private boolean setsOff(Reading reading) {
    if (Math.abs(Line.through(history).slope()) * (double) HOUR < screen.notable()) {
      return false;
    }
    boolean wasStill = reading.tick() - lastMoving > LONG_STILL;
    lastMoving = reading.tick();
    return wasStill;
  }

  private double offMiddle(Reading reading, Item.Range range) {
    return Math.abs(residual(reading, range) - (double) range.low() - (double) range.width() / 2);
  }

  /** A range from a restless time would hide what the calm readings now do. */
  private boolean isTooWide() {
    return standing != null
        && !broken
        && (double) standing.width() > 2 * WIDEST_IN_MARGINS * margin() * screen.countsPerUnit();
  }

  /** Scatter is a reading's distance from the mean of its neighbours, which no trend inflates. */
  private void remember(Reading reading) {
    int n = history.size();
    if (n >= 2) {
      double between = (history.get(n - 2).value() + reading.value()) / 2;
      double distance = Math.abs(history.get(n - 1).value() - between);
      scatterSamples = Math.min(scatterSamples + 1, broken ? MEMORY / 8 : MEMORY);
      scatter += (distance - scatter) / (double) scatterSamples;
    }
    if (n == HISTORY) {
      history.remove(0);
    }
    history.add(reading);
  }

  private double margin() {
    return screen.tolerance() + MARGIN_IN_SCATTERS * scatter * (broken ? MARGIN_WHEN_BROKEN : 1);
  }

  private void replace(List<Item> items) {
    if (isLeft()) {
      cover(waiting, true, items);
      waiting.clear();
      pressing = false;
    }
  }

  /** The NOCs around the line become a range, and the OCCs exact readings. */
  private void cover(List<Reading> stretch, boolean stands, List<Item> items) {
    long from = stretch.get(0).tick();
    Line own = Line.through(stretch);
    if (stretch.size() > 3 && spread(stretch, own.slope()) > BEND_IN_MARGINS * margin()) {
      cover(stretch.subList(0, stretch.size() / 2), false, items);
      cover(stretch.subList(stretch.size() / 2, stretch.size()), stands, items);
      return;
    }
    double slope = stands ? forecastSlope(stretch, own) : own.slope();
    long wireSlope = screen.counts(slope * (double) (Item.Range.SLOPE_PERIODS * period));
    wireSlope = Math.max(-RecordCodec.MAX_COUNT, Math.min(RecordCodec.MAX_COUNT, wireSlope));
    Item.Range line = new Item.Range(channel, from, 0, 0, wireSlope);
    List<Cluster<Reading>> residuals = new ArrayList<>();
    for (Reading reading : stretch) {
      residuals.add(Cluster.point(reading, residual(reading, line)));
    }
    double margin = margin() * screen.countsPerUnit();
    double centre = stands ? presentLevel(line) : residual(stretch.get(0), line);
    double low = centre - margin;
    double high = centre + margin;
    for (Cluster<Reading> cluster : Clustering.mergeWithFloor(residuals, margin)) {
      boolean sticksOut = cluster.low(0) < low + GUARD || cluster.high(0) > high - GUARD;
      if (sticksOut && cluster.isOutlierCandidate(theta) && !broken) {
        cluster.members().forEach(reading -> items.add(exact(reading)));
      } else {
        low = Math.min(low, cluster.low(0) - 2 * GUARD);
        high = Math.max(high, cluster.high(0) + 2 * GUARD);
      }
    }
    long wireLow = (long) Math.floor(low);
    standing = new Item.Range(channel, from, wireLow, (long) Math.ceil(high) - wireLow, wireSlope);
    items.add(standing);
  }

  /** The recent trend as far as it is significant, unless the stretch itself plainly differs. */
  private double forecastSlope(List<Reading> stretch, Line own) {
    Line recent = Line.through(history);
    double signal = recent.slope() * recent.slope();
    double doubt = 4 * recent.slopeError() * recent.slopeError();
    double trend = signal > 0 ? TREND_KEPT * recent.slope() * signal / (signal + doubt) : 0;
    return spread(stretch, trend) > BEND_IN_MARGINS * margin() ? own.slope() : trend;
  }

  /** The mean of the last few readings; fewer where they scatter little. */
  private double presentLevel(Item.Range line) {
    int count = Math.min(history.size(), 1 + (int) Math.min(7, 6 * scatter / screen.tolerance()));
    double sum = 0;
    for (Reading reading : history.subList(history.size() - count, history.size())) {
      sum += residual(reading, line);
    }
    return sum / count;
  }

  private double residual(Reading reading, Item.Range line) {
    return reading.value() * screen.countsPerUnit() - line.shift(reading.tick(), period);
  }

  private static double spread(List<Reading> readings, double slope) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (Reading reading : readings) {
      double level = reading.value() - slope * (double) (reading.tick() - readings.get(0).tick());
      min = Math.min(min, level);
      max = Math.max(max, level);
    }
    return max - min;
  }

  private Item exact(Reading reading) {
    return new Item.Exact(channel, reading.tick(), screen.counts(reading.value()), reading.mark());
  }
}
