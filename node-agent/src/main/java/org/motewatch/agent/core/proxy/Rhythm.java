package org.motewatch.agent.core.proxy;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

/**
 * How long a device usually stays quiet.
 *
 * @param longestPause of late
 * @param observed the sum of its pauses, up to a day
 */
public record Rhythm(long longestPause, long observed) {
  static final Rhythm UNKNOWN = new Rhythm(0, 0);

  /** Some devices report once a day. */
  private static final long PATIENCE_WITH_A_STRANGER = 26 * HOUR;

  /** A device is busy while it is being set up, which says nothing of its nights. */
  private static final long PATIENCE_ON_THE_FIRST_DAY = 6 * HOUR;

  private static final long LEAST_PATIENCE = 15 * MINUTE;
  private static final long MOST_PATIENCE = 2 * DAY;
  private static final double PAUSES_OF_PATIENCE = 2.5;
  private static final long HALF_LIFE = 14 * DAY;

  /** A pause beyond all patience may have been a dead battery, so it teaches no more than that. */
  Rhythm after(long pause) {
    long kept =
        (long) ((double) longestPause * StrictMath.pow(0.5, (double) pause / (double) HALF_LIFE));
    return new Rhythm(Math.max(kept, Math.min(pause, patience())), Math.min(DAY, observed + pause));
  }

  /** For how long after a message its values hold. */
  long patience() {
    long least =
        isStranger()
            ? PATIENCE_WITH_A_STRANGER
            : observed < DAY ? PATIENCE_ON_THE_FIRST_DAY : LEAST_PATIENCE;
    return Math.min(
        MOST_PATIENCE, Math.max(least, (long) (PAUSES_OF_PATIENCE * (double) longestPause)));
  }

  /** Whether the device has been heard only once. */
  boolean isStranger() {
    return observed == 0;
  }
}
