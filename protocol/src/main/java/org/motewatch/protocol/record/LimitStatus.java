package org.motewatch.protocol.record;

/**
 * Where a channel stands against one limit, told as the latest stretch of its readings. Each status
 * of a stretch says all that the earlier ones did, so none has to arrive. Values are counts.
 *
 * @param continues whether the stretch began with the boot, and so goes on with any alarm that was
 *     open before it
 * @param unbroken whether every reading of the boot was past the limit, up to now or to the alarm
 * @param raised whether the readings have been past the limit for as long as it demands
 * @param over whether the readings have come back for good
 * @param since the tick of the first reading past the limit
 * @param lastPast the tick of the last; the boot's first tick while there is none
 */
public record LimitStatus(
    Limit limit,
    Side side,
    boolean continues,
    boolean unbroken,
    boolean raised,
    boolean over,
    long since,
    long lastPast,
    long first,
    long worst) {

  /** On which side of the limit the stretch's readings are. */
  public enum Side {
    /** None was past it, so the stretch has no times or values. */
    INSIDE,
    PAST,
    /** Some were past it, but not the latest. */
    BACK
  }

  /** Before the reading at this tick, which is the boot's first. */
  public static LimitStatus atBoot(Limit limit, long tick) {
    return new LimitStatus(limit, Side.INSIDE, true, true, false, false, tick, tick, 0, 0);
  }

  public static LimitStatus clear(Limit limit) {
    return new LimitStatus(limit, Side.INSIDE, false, false, false, true, 0, 0, 0, 0);
  }

  /** Whether an alarm of this boot or an earlier one may depend on this stretch. */
  public boolean mayHoldAlarm() {
    return raised || continues;
  }

  public LimitStatus withOver(boolean ended) {
    return new LimitStatus(
        limit, side, continues, unbroken, raised, ended, since, lastPast, first, worst);
  }
}
