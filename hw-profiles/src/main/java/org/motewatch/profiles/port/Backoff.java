package org.motewatch.profiles.port;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.concurrent.TimeUnit;

/** Pauses that double while something keeps failing. */
public final class Backoff {
  private static final long LONGEST = 30 * SECOND;

  private long pause = SECOND;

  public void sleep() throws InterruptedException {
    TimeUnit.MICROSECONDS.sleep(pause);
    pause = Math.min(2 * pause, LONGEST);
  }

  public void reset() {
    pause = SECOND;
  }
}
