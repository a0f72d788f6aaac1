package org.motewatch.agent.core.cluster;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.regress.Reading;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.Mark;

/**
 * One channel's standing range, and its replacement when a reading leaves it or the readings no
 * longer bear it out. Readings that are only just outside wait for the node's next report, which
 * then encloses them with hindsight.
 */
public final class StandingRange {
  private static final double WIDEST_IN_MARGINS = 3;
  private static final double COMFORTABLE_SHARE = 0.55;

  /** A reading may wait while the middle of the range misleads the gateway by less than this. */
  private static final double MISLEADING_IN_NOTABLES = 0.7;

  /** A broken channel is not judged by its value, so it may stray so far from the middle. */
  private static final double MISLEADING_IN_HALF_WIDTHS_WHEN_BROKEN = 3;

  /** How far a slope may carry the channel from the last reading that the gateway was told. */
  private static final double UNTOLD_IN_NOTABLES = 4;

  private static final int MOST_WAITING = 256;

  /** A channel is still while it moves by less than a notable change in an hour. */
  private static final long LONG_STILL = 3 * HOUR;

  private final int channel;
  private final Screen screen;
  private final long period;
  private final int theta;
  private final RecentReadings recent;

  /** The readings since the first that left the standing range, until a report takes them. */
  private final ArrayList<Reading> waiting = new ArrayList<>();

  private boolean pressing;
  private long lastMoving;
  private Item.@Nullable Range standing;

  /** The last reading of the standing range. */
  private long lastEnclosed;

  /** What the readings up to that one bear out. */
  private Bounds bounds = Bounds.NONE;

  /** From this tick on, the gateway only assumes the standing range. */
  private long confirmed;

  private boolean broken;

  public StandingRange(int channel, Screen screen, long period, int theta) {
    this.channel = channel;
    this.screen = screen;
    this.period = period;
    this.theta = theta;
    this.recent = new RecentReadings(screen);
  }

  /**
   * Adds the marked readings to {@code items}, and keeps those that leave the range for a report.
   */
  public void enclose(List<Reading> readings, boolean nowBroken, List<Item> items) {
    if (broken && !nowBroken) {
      end(items);
      recent.forgetScatter();
    }
    broken = nowBroken;
    for (Reading reading : readings) {
      if (reading.mark() != Mark.NONE) {
        items.add(exact(reading));
        continue;
      }
      if (reading.startsLevel()) {
        replace(items);
        recent.clear();
      }
      recent.add(reading, broken);
      Bounds present = recent.bounds();
      if (isLeft() || !holds(reading, 1) || isTooWide() || !isAllowed(present, reading.tick())) {
        waiting.add(reading);
        pressing |=
            reading.startsLevel()
                || setsOff(reading)
                || misleads(reading)
                || waiting.size() >= MOST_WAITING;
      } else {
        lastEnclosed = reading.tick();
        bounds = present;
      }
      pressing |= hasMovedFarUntold(reading.tick());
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
   * A report goes out that confirms all before {@code settled}: encloses the waiting readings. It
   * also renews a range that is old or that the readings are about to leave, which is far cheaper
   * than a report of its own.
   */
  public void renew(long notBefore, long settled, List<Item> items) {
    if (!isLeft() && standing != null && !recent.all().isEmpty()) {
      Reading latest = recent.latest();
      boolean worn = latest.tick() - standing.tick() > DAY || !holds(latest, COMFORTABLE_SHARE);
      if (worn && latest.tick() > standing.tick() && latest.tick() >= notBefore) {
        waiting.add(latest);
      }
    }
    replace(items);
    endUnlessAllowedAt(settled, items);
    confirmed = settled;
    pressing = false;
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
    recent.clear();
    waiting.clear();
    pressing = false;
  }

  /** Whether the reading lies in the middle {@code share} of the standing range. */
  private boolean holds(Reading reading, double share) {
    if (standing == null) {
      return false;
    }
    double spare = (1 - share) * (double) standing.width() / 2 + RangeFit.GUARD;
    double low = (double) standing.low();
    double high = low + (double) standing.width();
    double residual = RangeFit.residual(reading, standing, screen, period);
    // An edge at the end of the sensor's scale needs no room, since no sound reading can pass it.
    boolean level = standing.slope() == 0 && screen.isInRange(reading.value());
    return (residual >= low + spare || (level && low <= bounds.least()))
        && (residual <= high - spare || (level && high >= bounds.most()));
  }

  /** Where readings scatter, the range itself is wider than that, and one tolerance is allowed. */
  private boolean misleads(Reading reading) {
    if (standing == null) {
      return true;
    }
    double half = (double) standing.width() / 2;
    double off =
        Math.abs(
            RangeFit.residual(reading, standing, screen, period) - (double) standing.low() - half);
    double scattered = half * (broken ? MISLEADING_IN_HALF_WIDTHS_WHEN_BROKEN : 1);
    return off / screen.countsPerUnit()
        > Math.max(
            MISLEADING_IN_NOTABLES * screen.notable(),
            scattered / screen.countsPerUnit() + screen.tolerance());
  }

  /**
   * A channel that has long been still and starts to move, as when a heater fails, is news at once.
   */
  private boolean setsOff(Reading reading) {
    if (!recent.isMoving()) {
      return false;
    }
    boolean wasStill = reading.tick() - lastMoving > LONG_STILL;
    lastMoving = reading.tick();
    return wasStill;
  }

  /** On a steady ramp the range keeps holding, but the gateway cannot tell that the node lives. */
  private boolean hasMovedFarUntold(long tick) {
    return standing != null
        && Math.abs(standing.shift(tick, period) - standing.shift(confirmed, period))
            > UNTOLD_IN_NOTABLES * screen.notable() * screen.countsPerUnit();
  }

  /** A range from a restless time would hide what the calm readings now do. */
  private boolean isTooWide() {
    return standing != null
        && !broken
        && (double) standing.width()
            > 2 * WIDEST_IN_MARGINS * recent.margin(false) * screen.countsPerUnit();
  }

  private boolean isAllowed(Bounds by, long tick) {
    return standing != null && by.allow(standing, tick, period);
  }

  /** Where readings are missing, a slope must not run on without them. */
  private void endUnlessAllowedAt(long tick, List<Item> items) {
    if (standing != null && tick > lastEnclosed && !isAllowed(bounds, tick)) {
      items.add(new Item.End(channel, lastEnclosed));
      standing = null;
    }
  }

  private void replace(List<Item> items) {
    if (!isLeft()) {
      return;
    }
    for (RangeFit.Piece piece :
        new RangeFit(channel, screen, period, theta, recent, broken).cover(waiting)) {
      endUnlessAllowedAt(piece.range().tick(), items);
      piece.exceptions().forEach(reading -> items.add(exact(reading)));
      items.add(piece.range());
      standing = piece.range();
      lastEnclosed = piece.lastTick();
      bounds = piece.bounds();
    }
    waiting.clear();
    pressing = false;
  }

  private Item exact(Reading reading) {
    return new Item.Exact(channel, reading.tick(), screen.counts(reading.value()), reading.mark());
  }
}
