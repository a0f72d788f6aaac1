package org.motewatch.protocol.limit;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.record.LimitStatus.Side;

/**
 * Raises an alarm once the readings have been past a limit for long enough, and ends it without
 * flapping.
 *
 * @param settling an alarm is over when a reading is well inside so long after the last past one
 * @param longestHover or when one is only just inside so long after it
 */
public record LimitFollower(long settling, long longestHover) {
  /** Slow sensors have windows of hours, and an all-clear should not take that long. */
  public static LimitFollower of(long window, long heartbeat) {
    return new LimitFollower(Math.min(window, 30 * MINUTE), Math.min(heartbeat, HOUR));
  }

  /** The status after one more reading. {@code value} and {@code notable} are in counts. */
  public LimitStatus next(
      LimitStatus was, long tick, long value, long notable, double countsPerUnit) {
    Limit limit = was.limit();
    double excess = limit.excess((double) value / countsPerUnit);
    if (excess > 0) {
      return past(was.over() ? LimitStatus.clear(limit) : was, tick, value);
    } else if (was.over() || !was.mayHoldAlarm()) {
      return was.over() && !was.mayHoldAlarm() ? was : LimitStatus.clear(limit);
    }
    boolean wellInside = -excess >= (double) notable / countsPerUnit;
    return new LimitStatus(
        limit,
        was.side() == Side.INSIDE ? Side.INSIDE : Side.BACK,
        was.continues(),
        was.unbroken() && was.raised(),
        was.raised(),
        tick - was.lastPast() >= (wellInside ? settling : longestHover),
        was.since(),
        was.lastPast(),
        was.first(),
        was.worst());
  }

  private static LimitStatus past(LimitStatus was, long tick, long value) {
    Limit limit = was.limit();
    boolean goesOn = was.raised() || was.side() == Side.PAST;
    long since = goesOn ? was.since() : tick;
    long worse = limit.above() ? Math.max(was.worst(), value) : Math.min(was.worst(), value);
    return new LimitStatus(
        limit,
        Side.PAST,
        was.continues(),
        was.unbroken(),
        was.raised() || tick - since >= limit.duration(),
        false,
        since,
        tick,
        goesOn ? was.first() : value,
        goesOn ? worse : value);
  }
}
