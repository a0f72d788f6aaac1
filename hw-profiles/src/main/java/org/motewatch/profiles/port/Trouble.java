package org.motewatch.profiles.port;

import java.util.concurrent.TimeUnit;
import org.tinylog.Logger;

/** Logs a lasting problem once, and once when it is over, however often it is met. */
public final class Trouble {
  /** Something that keeps coming and going is logged no more often than this. */
  private static final long QUIET_NANOS = TimeUnit.MINUTES.toNanos(10);

  private static final int BURST = 3;

  private final String subject;
  private String problem = "";
  private boolean logged;
  private long allowedAt = System.nanoTime();

  public Trouble(String subject) {
    this.subject = subject;
  }

  public synchronized void report(String why) {
    long now = System.nanoTime();
    problem = why;
    if (!logged && allowedAt - now <= (BURST - 1) * QUIET_NANOS) {
      allowedAt = (allowedAt - now > 0 ? allowedAt : now) + QUIET_NANOS;
      logged = true;
      Logger.warn("{}: {}. Trying on.", subject, why);
    }
  }

  public synchronized void clear() {
    if (logged) {
      Logger.info("{}: works again", subject);
    }
    logged = false;
    problem = "";
  }

  /** Empty while all is well. */
  public synchronized String problem() {
    return problem;
  }
}
