package org.motewatch.agent.core.proxy;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

/** Lets through far more messages than a sensor has to send, and no flood. */
final class Throttle {
  private static final long SPACING = 20 * MILLISECOND;
  private static final int BURST = 200;

  private long paidUntil = Long.MIN_VALUE;

  boolean admits(long now) {
    if (paidUntil > now + BURST * SPACING) {
      return false;
    }
    paidUntil = Math.max(paidUntil, now) + SPACING;
    return true;
  }
}
