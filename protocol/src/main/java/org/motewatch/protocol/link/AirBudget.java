package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

/** Keeps one transmitter to one frame at a time, and to its duty cycle in every hour. */
final class AirBudget {

  /**
   * Any hour lies within this many whole minutes; one more holds a frame that began just before.
   */
  private static final int MINUTES = 62;

  private final Medium medium;
  private final long[] spentByMinute = new long[MINUTES];
  private long minute = Long.MIN_VALUE / 2;
  private long spent;
  private long busyUntil = Long.MIN_VALUE;

  AirBudget(Medium medium) {
    this.medium = medium;
  }

  /**
   * The first time from {@code wanted} at which a full frame fits into this share of the budget.
   */
  long earliest(long wanted, double share) {
    long time = Math.max(wanted, busyUntil);
    if (medium.dutyCycle() >= 1 || time == NEVER) {
      return time;
    }
    double allowed = medium.dutyCycle() * (double) HOUR * share;
    long needed = spent + medium.airtime(medium.maxFrameBytes());
    for (long later = minute + 1; needed > allowed && later <= minute + MINUTES; later++) {
      needed -= spentByMinute[Math.floorMod(later, MINUTES)];
      time = Math.max(time, later * MINUTE);
    }
    return time;
  }

  /** Whether a full frame fits into this share now, or as soon as the present frame has left. */
  boolean allows(long now, double share) {
    return earliest(now, share) <= Math.max(now, busyUntil);
  }

  void spend(long now, int frameBytes) {
    long current = Math.floorDiv(now, MINUTE);
    for (long m = Math.max(minute + 1, current - MINUTES + 1); m <= current; m++) {
      spent -= spentByMinute[Math.floorMod(m, MINUTES)];
      spentByMinute[Math.floorMod(m, MINUTES)] = 0;
    }
    minute = current;
    long airtime = medium.airtime(frameBytes);
    spentByMinute[Math.floorMod(current, MINUTES)] += airtime;
    spent += airtime;
    busyUntil = now + airtime;
  }
}
