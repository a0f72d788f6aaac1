package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

/** Bounds what a stranger can cause on one link: a burst, and then one in each interval. */
final class RateLimit {
  private final int burst;
  private final long interval;
  private long forgivenAt = Long.MIN_VALUE;

  private RateLimit(int burst, long interval) {
    this.burst = burst;
    this.interval = interval;
  }

  static RateLimit ofBadTags() {
    return new RateLimit(64, SECOND);
  }

  static RateLimit ofResets() {
    return new RateLimit(4, MINUTE);
  }

  boolean isExceeded(long now) {
    return forgivenAt > now + (burst - 1) * interval;
  }

  void count(long now) {
    forgivenAt = Math.max(forgivenAt, now) + interval;
  }
}
