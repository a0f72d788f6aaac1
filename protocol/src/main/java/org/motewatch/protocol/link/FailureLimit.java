package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.SECOND;

/** Bounds the guesses at one link's tag: a burst, then one a second. */
final class FailureLimit {
  private static final int BURST = 64;

  private long forgivenAt = Long.MIN_VALUE;

  boolean isExceeded(long now) {
    return forgivenAt > now + (BURST - 1) * SECOND;
  }

  void fail(long now) {
    forgivenAt = Math.max(forgivenAt, now) + SECOND;
  }
}
