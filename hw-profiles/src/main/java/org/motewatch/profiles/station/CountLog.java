package org.motewatch.profiles.station;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.List;
import org.motewatch.profiles.port.Daemons;
import org.tinylog.Logger;

/** Says some counts in one line, which comes ever more rarely while they go on growing. */
public final class CountLog {
  private static final long FIRST_PAUSE = 10 * SECOND;

  private final String subject;
  private List<String> said = List.of();
  private long pause = FIRST_PAUSE;
  private long notBefore = Long.MIN_VALUE;

  public CountLog(String subject) {
    this.subject = subject;
  }

  public boolean isDue() {
    return Daemons.micros() >= notBefore;
  }

  /** Each count is a number with its words. */
  public void log(List<String> counts) {
    boolean changed = !counts.equals(said);
    if (changed) {
      said = counts;
      Logger.warn("{} since the start: {}", subject, String.join(", ", counts));
    }
    pause = changed ? Math.min(2 * pause, HOUR) : Math.max(pause / 2, FIRST_PAUSE);
    notBefore = Daemons.micros() + pause;
  }
}
