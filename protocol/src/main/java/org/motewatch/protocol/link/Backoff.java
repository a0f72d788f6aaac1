package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.random.RandomGenerator;

/** How long a child waits for an answer, and when it has waited in vain too often. */
final class Backoff {
  /** After this many misses the parent may have restarted; after twice as many, it may be gone. */
  private static final int PATIENCE = 8;

  private static final int GREATEST_PATIENCE = 128;
  private static final int MISSES_PER_DOUBLING = 4;
  private static final int MOST_SLOTS = 256;
  private static final long LONGEST = 5 * MINUTE;
  private static final long LONGEST_RATIONED = 10 * MINUTE;

  private final RandomGenerator random;
  private final long timeout;

  /** The air time of a short frame and its answer. */
  private final long slot;

  /** Grows on a link that loses many frames, where a long silence is no sign of a restart. */
  private int patience = PATIENCE;

  /** Since the parent last answered anything. */
  private int misses;

  /** Since anything last got through. A full parent answers greetings, and must not be pestered. */
  private int setbacks;

  Backoff(Medium medium, RandomGenerator random) {
    this.random = random;
    this.timeout = medium.turnaround() + 4 * medium.airtime(medium.maxFrameBytes());
    this.slot = 2 * medium.airtime(Medium.MIN_UNTAGGED_BYTES);
  }

  /** The shortest wait. */
  long timeout() {
    return timeout;
  }

  /** The shortest wait with its jitter, whatever has gone before. */
  long shortest() {
    return timeout + random.nextLong(timeout / 2);
  }

  void answered() {
    patience = Math.min(GREATEST_PATIENCE, Math.max(Math.max(PATIENCE, patience - 1), 3 * misses));
    misses = 0;
  }

  /** The next wait is the shortest again. */
  void reset() {
    setbacks = 0;
  }

  /** Returns whether patience is used up, which renews it. */
  boolean miss() {
    setbacks++;
    misses = misses + 1 >= patience ? 0 : misses + 1;
    return misses == 0;
  }

  /**
   * Jittered, and four times as widely after each miss, so that a crowd that collided spreads out.
   *
   * @param rationed whether the parent may just be out of air time, so that asking costs it more
   */
  long next(boolean rationed) {
    int doublings = rationed ? setbacks - 1 : (setbacks - patience) / MISSES_PER_DOUBLING;
    long longest = rationed ? LONGEST_RATIONED : LONGEST;
    long wait =
        Math.max(timeout, Math.min(timeout << Math.max(0, Math.min(20, doublings)), longest));
    long crowd = slot * Math.min(MOST_SLOTS, 1L << Math.min(20, 2L * setbacks));
    return wait + random.nextLong(Math.max(wait / 2, crowd));
  }
}
