package org.motewatch.protocol.time;

import static org.motewatch.protocol.time.Micros.MINUTE;

/**
 * Maps one boot's ticks to the gateway's time.
 *
 * @param tick a tick whose time is known
 * @param time the gateway's time at that tick
 * @param drift how much faster the gateway's clock runs, as a fraction
 */
public record Dating(long tick, long time, double drift) {
  /** Over a shorter stretch, the link's delay would pass for drift. */
  private static final long SHORTEST_BASELINE = 5 * MINUTE;

  /** No crystal is this bad, so a larger difference is a clock that was set. */
  private static final double GREATEST_DRIFT = 500e-6;

  /** The dating that follows this one when the time is learned again. */
  public Dating corrected(long laterTick, long laterTime) {
    long elapsed = laterTick - tick;
    double measured = (laterTime - time - elapsed) / (double) elapsed;
    boolean credible = elapsed >= SHORTEST_BASELINE && Math.abs(measured) <= GREATEST_DRIFT;
    return new Dating(laterTick, laterTime, credible ? measured : drift);
  }

  /** Whether the time that is learned again shows that the gateway's clock was set meanwhile. */
  public boolean isUpsetBy(long laterTick, long laterTime, long longestDelay) {
    return (double) Math.abs(laterTime - timeAt(laterTick))
        > (double) longestDelay + GREATEST_DRIFT * (double) (laterTick - tick);
  }

  /** Whether both give every tick the same time, to the microsecond that a drift rounds to. */
  public boolean agreesWith(Dating other) {
    return equals(other) || (drift == 0 && other.drift == 0 && timeAt(other.tick) == other.time);
  }

  public long timeAt(long anyTick) {
    return time + (anyTick - tick) + (drift == 0 ? 0 : Math.round((anyTick - tick) * drift));
  }

  public long tickAt(long anyTime) {
    return tick
        + (anyTime - time)
        - (drift == 0 ? 0 : Math.round((anyTime - time) * (drift / (1 + drift))));
  }
}
