package org.motewatch.profiles.station;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.protocol.seal.Refusal;
import org.tinylog.Logger;

/** Says what was refused or skipped, in one line that comes ever more rarely while it goes on. */
public final class RefusalLog {
  private static final long FIRST_PAUSE = 10 * SECOND;

  private String said = "";
  private long pause = FIRST_PAUSE;
  private long notBefore = Long.MIN_VALUE;

  public boolean isDue() {
    return Daemons.micros() >= notBefore;
  }

  public void log(Map<Refusal, Long> refusals, long junkBytes) {
    StringJoiner text = new StringJoiner(", ");
    refusals.forEach(
        (why, count) -> {
          if (why.isSuspicious()) {
            text.add(count + " " + why.name().toLowerCase(Locale.ROOT).replace('_', ' '));
          }
        });
    if (junkBytes > 0) {
      text.add(junkBytes + " bytes of noise");
    }
    boolean changed = !text.toString().equals(said);
    if (changed) {
      said = text.toString();
      Logger.warn("refused since the start: {}", said);
    }
    pause = changed ? Math.min(2 * pause, HOUR) : Math.max(pause / 2, FIRST_PAUSE);
    notBefore = Daemons.micros() + pause;
  }
}
